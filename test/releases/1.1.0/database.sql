SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA tercet;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE tercet.agent_host (
    "processId" uuid NOT NULL,
    "startedAt" timestamp with time zone DEFAULT now() NOT NULL,
    "seenAt" timestamp with time zone DEFAULT now() NOT NULL,
    "isWorker" boolean NOT NULL,
    agent text NOT NULL,
    name text NOT NULL,
    fingerprints json NOT NULL
);
CREATE TABLE tercet.approval (
    id uuid NOT NULL,
    "sessionId" uuid NOT NULL,
    "runId" uuid NOT NULL,
    "toolCallId" uuid NOT NULL,
    "createdAt" timestamp with time zone NOT NULL,
    "expiresAt" timestamp with time zone NOT NULL,
    "decidedAt" timestamp with time zone,
    "position" integer NOT NULL,
    pause integer NOT NULL,
    status text NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    preview json NOT NULL,
    "inputSchema" json NOT NULL,
    "editedArgs" json,
    reason text,
    decider json,
    delegated json,
    rule json,
    "afterUntrusted" text[]
);
CREATE TABLE tercet.attachment (
    id uuid NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    pages json
);
CREATE TABLE tercet.audit (
    id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    "runId" uuid,
    "toolCallId" uuid,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    actor text,
    "actorTenantId" text,
    action text NOT NULL,
    "toolName" text
);
CREATE TABLE tercet.blob (
    id uuid NOT NULL,
    bucket text NOT NULL,
    path text NOT NULL,
    "mimeType" text NOT NULL,
    size integer NOT NULL,
    sha256 text NOT NULL,
    "sessionId" uuid,
    "eraseAt" timestamp with time zone NOT NULL,
    erasing boolean DEFAULT false NOT NULL,
    name text
);
CREATE TABLE tercet.calendar_event (
    id uuid NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    title text NOT NULL,
    "startAt" timestamp with time zone NOT NULL,
    "endAt" timestamp with time zone NOT NULL,
    "timeZone" text NOT NULL,
    "allDay" boolean NOT NULL,
    location text,
    description text,
    series jsonb,
    history jsonb DEFAULT '[]'::jsonb NOT NULL,
    "updatedAt" timestamp with time zone DEFAULT now() NOT NULL,
    "deletedAt" timestamp with time zone,
    CONSTRAINT calendar_event_check CHECK (("endAt" > "startAt"))
);
CREATE TABLE tercet.callback (
    "runId" uuid NOT NULL,
    answered boolean DEFAULT false NOT NULL,
    token text NOT NULL,
    answer json
);
CREATE TABLE tercet.collection (
    id uuid NOT NULL,
    "dueAt" timestamp with time zone,
    "leaseUntil" timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    chars bigint DEFAULT 0 NOT NULL,
    terms bigint DEFAULT 0 NOT NULL,
    passages integer DEFAULT 0 NOT NULL,
    revision integer DEFAULT 0 NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    "embeddedWith" text DEFAULT ''::text NOT NULL
);
CREATE TABLE tercet.document (
    id uuid NOT NULL,
    "collectionId" uuid NOT NULL,
    "updatedAt" timestamp with time zone NOT NULL,
    chars integer NOT NULL,
    scope text NOT NULL,
    key text NOT NULL,
    title text NOT NULL,
    url text,
    status text NOT NULL,
    error text,
    fingerprint text NOT NULL
);
CREATE TABLE tercet.document_version (
    id uuid NOT NULL,
    "collectionId" uuid NOT NULL,
    "documentId" uuid NOT NULL,
    terms integer DEFAULT 0 NOT NULL,
    passages integer DEFAULT 0 NOT NULL,
    state text NOT NULL,
    title text NOT NULL,
    url text
);
CREATE TABLE tercet.embedding (
    "passageId" bigint NOT NULL,
    vector real[] NOT NULL
);
CREATE TABLE tercet.embedding_signs (
    "passageId" bigint NOT NULL,
    space bigint NOT NULL,
    signs bit varying NOT NULL
);
CREATE TABLE tercet.erased_user (
    hash text NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE tercet.event (
    "sessionId" uuid NOT NULL,
    "runId" uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    seq integer NOT NULL,
    body json NOT NULL
);
CREATE TABLE tercet.event_pack (
    "sessionId" uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    "firstSeq" integer NOT NULL,
    "lastSeq" integer NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE tercet.mcp_client (
    server text NOT NULL,
    issuer text NOT NULL,
    "redirectUri" text NOT NULL,
    scope text NOT NULL,
    "clientId" text NOT NULL,
    secret bytea NOT NULL,
    "registeredAt" timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE tercet.mcp_grant (
    id uuid NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    server text NOT NULL,
    secret bytea NOT NULL,
    "lockedUntil" timestamp with time zone
);
CREATE TABLE tercet.mcp_sign_in (
    id text NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    server text NOT NULL,
    scope text NOT NULL,
    state text,
    secret bytea,
    "expiresAt" timestamp with time zone NOT NULL
);
CREATE TABLE tercet.memory (
    id uuid NOT NULL,
    "createdAt" timestamp with time zone NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    fact text NOT NULL
);
CREATE TABLE tercet.message (
    id uuid NOT NULL,
    "sessionId" uuid NOT NULL,
    "runId" uuid NOT NULL,
    "createdAt" timestamp with time zone NOT NULL,
    turn integer NOT NULL,
    "position" integer NOT NULL,
    shown boolean NOT NULL,
    role text NOT NULL,
    stage text,
    text text NOT NULL,
    notes text,
    "attachmentIds" uuid[],
    controls json,
    replay json,
    truncated boolean,
    documents json,
    sources json
);
CREATE TABLE tercet.migration (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);
CREATE SEQUENCE tercet.migration_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE tercet.migration_id_seq OWNED BY tercet.migration.id;
CREATE TABLE tercet.model_call (
    "runId" uuid NOT NULL,
    "startedAt" timestamp with time zone NOT NULL,
    "position" integer NOT NULL,
    "durationMs" integer NOT NULL,
    "firstTokenMs" integer,
    "inputTokens" integer,
    "outputTokens" integer,
    stage text NOT NULL,
    model text NOT NULL,
    "cachedInputTokens" integer,
    "reasoningTokens" integer
);
CREATE TABLE tercet.new_spend (
    id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    "runId" uuid,
    "inputTokens" integer NOT NULL,
    "outputTokens" integer NOT NULL,
    "cachedInputTokens" integer NOT NULL,
    "reasoningTokens" integer NOT NULL,
    "audioMs" integer NOT NULL,
    estimated boolean NOT NULL,
    cost numeric,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    agent text NOT NULL,
    purpose text NOT NULL,
    model text NOT NULL,
    outcome text NOT NULL
);
CREATE TABLE tercet.outbox (
    id uuid NOT NULL,
    "dueAt" timestamp with time zone DEFAULT (now() + '00:00:01'::interval),
    attempts integer DEFAULT 0 NOT NULL,
    type text NOT NULL,
    data json NOT NULL,
    receiver text DEFAULT 'children.changed'::text NOT NULL,
    "createdAt" timestamp with time zone DEFAULT now() NOT NULL,
    "triedSince" timestamp with time zone DEFAULT now() NOT NULL,
    error text
);
CREATE TABLE tercet.passage (
    id bigint NOT NULL,
    "collectionId" uuid NOT NULL,
    "versionId" uuid NOT NULL,
    "position" integer NOT NULL,
    page integer,
    length smallint,
    "embeddedWith" text DEFAULT ''::text NOT NULL,
    sheet text,
    text text NOT NULL,
    terms bigint[],
    counts smallint[]
);
CREATE TABLE tercet.posting (
    term bigint NOT NULL,
    "passageId" bigint NOT NULL,
    count smallint NOT NULL,
    length smallint NOT NULL
)
WITH (autovacuum_vacuum_insert_scale_factor='0.02');
CREATE UNLOGGED TABLE tercet.rate_limit (
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    "windowEndsAt" timestamp with time zone NOT NULL,
    runs integer NOT NULL
);
CREATE UNLOGGED TABLE tercet.rate_window (
    "windowEndsAt" timestamp with time zone NOT NULL,
    uses integer NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    kind text NOT NULL
);
CREATE TABLE tercet.run (
    id uuid NOT NULL,
    "sessionId" uuid NOT NULL,
    "createdAt" timestamp with time zone NOT NULL,
    "sentAt" timestamp with time zone NOT NULL,
    "queuedAt" timestamp with time zone NOT NULL,
    "leaseUntil" timestamp with time zone,
    "pauseEndsAt" timestamp with time zone,
    "stageStartedAt" timestamp with time zone,
    "retriedAt" timestamp with time zone,
    "finishedAt" timestamp with time zone,
    "openMessageId" uuid,
    "answerId" uuid,
    turn integer NOT NULL,
    epoch integer DEFAULT 0 NOT NULL,
    revision integer DEFAULT 0 NOT NULL,
    "expiredLeases" integer DEFAULT 0 NOT NULL,
    "firstSeq" integer NOT NULL,
    "lastSeq" integer NOT NULL,
    "workedMs" integer DEFAULT 0 NOT NULL,
    "budgetFrom" integer DEFAULT 0 NOT NULL,
    status text DEFAULT 'QUEUED'::text NOT NULL,
    stage text DEFAULT 'intent'::text NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    "requestId" text,
    "traceParent" text,
    "timeZone" text NOT NULL,
    locale text NOT NULL,
    caller json NOT NULL,
    context json,
    "clientTools" json,
    error json,
    agent text DEFAULT 'default'::text NOT NULL,
    trigger text DEFAULT 'MESSAGE'::text NOT NULL,
    "parentId" uuid,
    "parentCallId" uuid,
    lineage json,
    "childUsage" json,
    untrusted text[] DEFAULT '{}'::text[] NOT NULL,
    "outputSchema" json,
    output json,
    replaces json,
    "replacedBy" uuid,
    rating text,
    "ratingComment" text,
    "cancelledBy" text
);
CREATE TABLE tercet.schedule (
    id uuid NOT NULL,
    "sessionId" uuid NOT NULL,
    "createdAt" timestamp with time zone NOT NULL,
    at timestamp with time zone,
    "nextAt" timestamp with time zone,
    "dueAt" timestamp with time zone,
    "lastRunId" uuid,
    "recentRunIds" uuid[] DEFAULT '{}'::uuid[] NOT NULL,
    "failedStarts" integer DEFAULT 0 NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    "requestId" text,
    caller json NOT NULL,
    agent text NOT NULL,
    text text NOT NULL,
    cron text,
    "timeZone" text NOT NULL,
    status text NOT NULL,
    "pausedReason" text
);
CREATE TABLE tercet.session (
    id uuid NOT NULL,
    "createdAt" timestamp with time zone NOT NULL,
    "updatedAt" timestamp with time zone NOT NULL,
    "oldestEventAt" timestamp with time zone,
    turns integer NOT NULL,
    "lastSeq" integer NOT NULL,
    "prunedSeq" integer DEFAULT 0 NOT NULL,
    queue uuid[] NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    "threadId" text,
    title text NOT NULL,
    "timeZone" text NOT NULL,
    locale text NOT NULL,
    agent text DEFAULT 'default'::text NOT NULL,
    "parentId" uuid,
    untrusted text[] DEFAULT '{}'::text[] NOT NULL,
    "hasNews" boolean DEFAULT false NOT NULL,
    marks integer DEFAULT 0 NOT NULL,
    "titledBy" text
)
WITH (fillfactor='80');
CREATE TABLE tercet.spend (
    id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    "runId" uuid,
    "inputTokens" integer NOT NULL,
    "outputTokens" integer NOT NULL,
    "cachedInputTokens" integer NOT NULL,
    "reasoningTokens" integer NOT NULL,
    "audioMs" integer NOT NULL,
    estimated boolean NOT NULL,
    cost numeric,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    agent text NOT NULL,
    purpose text NOT NULL,
    model text NOT NULL,
    outcome text NOT NULL
);
CREATE TABLE tercet.standing_approval (
    id uuid NOT NULL,
    "createdAt" timestamp with time zone DEFAULT now() NOT NULL,
    "expiresAt" timestamp with time zone,
    "maxCalls" integer,
    "callsUsed" integer DEFAULT 0 NOT NULL,
    "maxAmount" numeric,
    "amountUsed" numeric DEFAULT 0 NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    "toolName" text NOT NULL
);
CREATE TABLE tercet.summary (
    "sessionId" uuid NOT NULL,
    through integer NOT NULL,
    text text NOT NULL
);
CREATE TABLE tercet.tenant_spend (
    day date NOT NULL,
    tokens bigint NOT NULL,
    cost numeric NOT NULL,
    "tenantId" text NOT NULL
);
CREATE TABLE tercet.todo (
    "runId" uuid NOT NULL,
    "position" integer NOT NULL,
    title text NOT NULL,
    status text NOT NULL
);
CREATE TABLE tercet.tool_call (
    id uuid NOT NULL,
    "sessionId" uuid NOT NULL,
    "runId" uuid NOT NULL,
    "messageId" uuid NOT NULL,
    "approvalId" uuid,
    "startedAt" timestamp with time zone,
    "finishedAt" timestamp with time zone,
    turn integer NOT NULL,
    "position" integer NOT NULL,
    index integer NOT NULL,
    idempotent boolean NOT NULL,
    "needsApproval" boolean NOT NULL,
    name text NOT NULL,
    effect text,
    status text NOT NULL,
    args json NOT NULL,
    "proposedArgs" json,
    "clientAnswer" json,
    card json,
    payload json,
    pressed text[] NOT NULL,
    "pressEndsAt" timestamp with time zone,
    rule json,
    untrusted boolean,
    "allowanceId" uuid,
    "taskId" uuid,
    "runsAs" text,
    progress json
);
CREATE TABLE tercet.url_key (
    secret bytea NOT NULL
);
CREATE TABLE tercet.user_spend (
    day date NOT NULL,
    requests bigint NOT NULL,
    "estimatedRequests" bigint NOT NULL,
    "inputTokens" bigint NOT NULL,
    "outputTokens" bigint NOT NULL,
    "cachedInputTokens" bigint NOT NULL,
    "audioMs" bigint NOT NULL,
    cost numeric NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    agent text NOT NULL,
    model text NOT NULL
);
ALTER TABLE ONLY tercet.migration ALTER COLUMN id SET DEFAULT nextval('tercet.migration_id_seq'::regclass);
INSERT INTO tercet.approval VALUES ('01a2c2fb-e139-7166-aa89-c1a7c911373d', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', '01a2c2fb-e110-74e1-aa39-9b43d948d7fa', '2026-12-29 18:06:56.825+00', '2126-12-05 18:06:56.82+00', '2026-12-29 18:06:56.905+00', 0, 1, 'APPROVED', '', 'local', '{"type":"json_card.v1","version":"v1","data":{"cents":10},"actions":[],"text":"{\"cents\":10}"}', '{"properties":{},"type":"object"}', NULL, NULL, '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, '{"standing":true,"amount":10}', NULL);
INSERT INTO tercet.approval VALUES ('01a2c2fb-e4df-7017-b114-498fb8701489', '01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '01a2c2fb-e4df-7017-b114-42b00b28311b', '2026-12-29 18:06:57.759+00', '2126-12-05 18:06:57.703+00', NULL, 0, 1, 'PENDING', '', 'local', '{"type":"json_card.v1","version":"v1","data":{"cents":500},"actions":[],"text":"{\"cents\":500}"}', '{"properties":{},"type":"object"}', NULL, NULL, NULL, NULL, '{"approvers":{"roles":["manager"],"users":[]},"editable":[]}', NULL);
INSERT INTO tercet.approval VALUES ('01a2c2fb-e98a-76a9-9997-83fd2a361184', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-e8bc-75d8-b923-7fac808cbacb', '01a2c2fb-e908-75ef-a5fe-c430ca16cdec', '2026-12-29 18:06:58.954+00', '2126-12-05 18:06:58.954+00', '2026-12-29 18:06:58.984+00', 0, 1, 'APPROVED', '', 'local', '{"type":"calendar_card.v1","version":"v1","data":{"id":null,"seriesId":null,"title":"Standup","startAt":"2027-01-04T08:00:00.000Z","endAt":"2027-01-04T09:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":"FREQ=WEEKLY;COUNT=2","localStart":"2027-01-04T09:00:00+01:00","localEnd":"2027-01-04T10:00:00+01:00","change":"create","state":"proposed"},"actions":[],"text":"Create (the whole series): Standup · Mon, Jan 4, 2027, 9:00 – 10:00 AM (Europe/Berlin, UTC+01:00) · every week on Monday for 2 times"}', '{"properties":{"title":{"type":"string","minLength":1,"maxLength":300},"start":{"type":"string","maxLength":60,"description":"ISO 8601 wall time such as 2027-01-15T15:00, with no offset unless the user gave one. A date alone if all day."},"end":{"type":"string","maxLength":60,"description":"Like start. For an all-day event, its last day."},"timeZone":{"type":"string","maxLength":100,"description":"An IANA name such as Europe/Berlin. Only if the user names a zone or a place."},"allDay":{"type":"boolean"},"location":{"type":"string","maxLength":300},"description":{"type":"string","maxLength":4000},"recurrence":{"type":"string","maxLength":300,"description":"An RFC 5545 RRULE, daily or slower, such as FREQ=WEEKLY;BYDAY=MO;COUNT=10."}},"type":"object","required":["title","start"],"additionalProperties":false}', NULL, NULL, '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, '{}', NULL);
INSERT INTO tercet.approval VALUES ('01a2c2fb-ea60-7063-a7b3-f3d1a532f481', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '01a2c2fb-ea57-75a1-908d-dd334d1fa3b2', '2026-12-29 18:06:59.168+00', '2126-12-05 18:06:59.168+00', NULL, 0, 1, 'PENDING', '', 'local', '{"type":"calendar_card.v1","version":"v1","data":{"id":null,"seriesId":null,"title":"Lunch with Bo","startAt":"2027-01-15T11:00:00.000Z","endAt":"2027-01-15T12:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":null,"localStart":"2027-01-15T12:00:00+01:00","localEnd":"2027-01-15T13:00:00+01:00","change":"create","state":"proposed"},"actions":[],"text":"Create: Lunch with Bo · Fri, Jan 15, 2027, 12:00 – 1:00 PM (Europe/Berlin, UTC+01:00)"}', '{"properties":{"title":{"type":"string","minLength":1,"maxLength":300},"start":{"type":"string","maxLength":60,"description":"ISO 8601 wall time such as 2027-01-15T15:00, with no offset unless the user gave one. A date alone if all day."},"end":{"type":"string","maxLength":60,"description":"Like start. For an all-day event, its last day."},"timeZone":{"type":"string","maxLength":100,"description":"An IANA name such as Europe/Berlin. Only if the user names a zone or a place."},"allDay":{"type":"boolean"},"location":{"type":"string","maxLength":300},"description":{"type":"string","maxLength":4000},"recurrence":{"type":"string","maxLength":300,"description":"An RFC 5545 RRULE, daily or slower, such as FREQ=WEEKLY;BYDAY=MO;COUNT=10."}},"type":"object","required":["title","start"],"additionalProperties":false}', NULL, NULL, NULL, NULL, '{}', NULL);
INSERT INTO tercet.attachment VALUES ('01a2c2fb-e742-7798-aba4-d0401e985cd2', '', 'local', NULL);
INSERT INTO tercet.audit VALUES ('01a2c2fb-e050-70b8-910f-22571d6f62de', '2026-12-29 18:06:56.592+00', '01a2c2fb-de01-7371-86bb-66f91abc3d24', '01a2c2fb-df7e-7692-be72-8d71f9e0d6bb', '', 'local', 'local', '', 'call.succeeded', 'remember');
INSERT INTO tercet.audit VALUES ('01a2c2fb-e189-7405-8a94-515977e0cf8a', '2026-12-29 18:06:56.905+00', '01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', '01a2c2fb-e110-74e1-aa39-9b43d948d7fa', '', 'local', 'local', '', 'approval.approved', 'refund');
INSERT INTO tercet.audit VALUES ('01a2c2fb-e18b-7212-bf12-d2dac83c435d', '2026-12-29 18:06:56.907+00', '01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', '01a2c2fb-e110-74e1-aa39-9b43d948d7fa', '', 'local', 'local', '', 'standing.granted', 'refund');
INSERT INTO tercet.audit VALUES ('01a2c2fb-e1c0-73ce-ac77-20dcbb99c384', '2026-12-29 18:06:56.96+00', '01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', '01a2c2fb-e110-74e1-aa39-9b43d948d7fa', '', 'local', 'local', '', 'call.succeeded', 'refund');
INSERT INTO tercet.audit VALUES ('01a2c2fb-e38e-72a8-98b0-1ea28a48f1d5', '2026-12-29 18:06:57.422+00', '01a2c2fb-e31e-74b3-9dd0-b89653c87e19', '01a2c2fb-e36b-768b-8356-49e2b229295f', '', 'local', 'local', '', 'standing.used', 'refund');
INSERT INTO tercet.audit VALUES ('01a2c2fb-e399-7471-89f3-ccc3b44bce91', '2026-12-29 18:06:57.433+00', '01a2c2fb-e31e-74b3-9dd0-b89653c87e19', '01a2c2fb-e36b-768b-8356-49e2b229295f', '', 'local', 'local', '', 'call.succeeded', 'refund');
INSERT INTO tercet.audit VALUES ('01a2c2fb-e9a8-755e-b50c-70b666a04c64', '2026-12-29 18:06:58.984+00', '01a2c2fb-e8bc-75d8-b923-7fac808cbacb', '01a2c2fb-e908-75ef-a5fe-c430ca16cdec', '', 'local', 'local', '', 'approval.approved', 'create_calendar_event');
INSERT INTO tercet.audit VALUES ('01a2c2fb-e9e3-74aa-a881-26c90e13afae', '2026-12-29 18:06:59.043+00', '01a2c2fb-e8bc-75d8-b923-7fac808cbacb', '01a2c2fb-e908-75ef-a5fe-c430ca16cdec', '', 'local', 'local', '', 'call.succeeded', 'create_calendar_event');
INSERT INTO tercet.blob VALUES ('01a2c2fb-e742-7798-aba4-d0401e985cd2', 'disk', 'attachments/01a2c2fb-e742-7798-aba4-d0401e985cd2', 'image/jpeg', 616, '46e652d91b5809624089120b19882b5c559c6c3886ac2c17564f51fdb9c1a301', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '-infinity', false, 'blob');
INSERT INTO tercet.blob VALUES ('01a2c2fb-e878-7419-996d-f321efbc993f', 'disk', 'results/01a2c2fb-e878-7419-996d-f321efbc993f', 'text/plain; charset=utf-8', 4800, 'a9aefbde745443b4f8d2e1a16aada8055d526bcb13fcb9ee0f84fb75950d2fff', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '-infinity', false, NULL);
INSERT INTO tercet.calendar_event VALUES ('01a2c2fb-e9d8-7687-914a-e257e246b0b2', '', 'local', 'Standup', '2027-01-04 08:00:00+00', '2027-01-04 09:00:00+00', 'Europe/Berlin', false, NULL, NULL, '{"rule": "FREQ=WEEKLY;COUNT=2", "lastDate": "2027-01-11", "exceptions": {}}', '[{"before": null, "toolCallId": "01a2c2fb-e908-75ef-a5fe-c430ca16cdec"}]', '2026-12-29 18:06:59.036+00', NULL);
INSERT INTO tercet.collection VALUES ('da277c82-aac3-8da7-a00e-9930f189d155', NULL, '-infinity', 1000, 6, 1, 0, '', 'local', '');
INSERT INTO tercet.document VALUES ('01a2c2fb-dcb1-7088-8e2e-cd0630824480', 'da277c82-aac3-8da7-a00e-9930f189d155', '2026-12-29 18:06:55.649919+00', 1000, 'USER', 'warranty', 'Warranty', NULL, 'READY', NULL, '18bae40b429c59b34a9df33b10149cb66bcdfa8d2b2494eb5f3fbd89f34d6ad4');
INSERT INTO tercet.document_version VALUES ('01a2c2fb-dcb7-77ae-bc4c-becebbd7e5ed', 'da277c82-aac3-8da7-a00e-9930f189d155', '01a2c2fb-dcb1-7088-8e2e-cd0630824480', 6, 1, 'live', 'Warranty', NULL);
INSERT INTO tercet.event VALUES ('01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '2026-12-29 18:06:57.744+00', 1, '{"type":"CUSTOM","name":"RunQueued","value":{"messageId":"01a2c2fb-e4d0-719f-88e9-f9ba59ea7901","trigger":"TASK"}}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '2026-12-29 18:06:57.759+00', 2, '{"type":"RUN_STARTED","threadId":"01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3","runId":"01a2c2fb-e4d0-719f-88e9-fc933196f1a8","protocolVersion":"1.0"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '2026-12-29 18:06:57.759+00', 3, '{"type":"STEP_STARTED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '2026-12-29 18:06:57.759+00', 4, '{"type":"STEP_FINISHED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '2026-12-29 18:06:57.759+00', 5, '{"type":"STEP_STARTED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '2026-12-29 18:06:57.759+00', 6, '{"type":"TOOL_CALL_START","toolCallId":"01a2c2fb-e4df-7017-b114-42b00b28311b","toolCallName":"refund","parentMessageId":"01a2c2fb-e4df-7017-b114-47e8254d8161"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '2026-12-29 18:06:57.759+00', 7, '{"type":"TOOL_CALL_ARGS","toolCallId":"01a2c2fb-e4df-7017-b114-42b00b28311b","delta":"{\"cents\":500}"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '2026-12-29 18:06:57.759+00', 8, '{"type":"TOOL_CALL_END","toolCallId":"01a2c2fb-e4df-7017-b114-42b00b28311b"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '2026-12-29 18:06:57.759+00', 9, '{"type":"STEP_FINISHED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '2026-12-29 18:06:57.759+00', 10, '{"type":"RUN_FINISHED","threadId":"01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3","runId":"01a2c2fb-e4d0-719f-88e9-fc933196f1a8","outcome":{"type":"interrupt","interrupts":[{"id":"01a2c2fb-e4df-7017-b114-498fb8701489","reason":"tool_call","toolCallId":"01a2c2fb-e4df-7017-b114-42b00b28311b","message":"{\"cents\":500}","responseSchema":{"type":"object","properties":{"approved":{"type":"boolean"},"editedArgs":{"properties":{},"type":"object"},"reason":{"type":"string"}},"required":["approved"]},"expiresAt":"2126-12-05T18:06:57.703Z","metadata":{"preview":{"type":"json_card.v1","version":"v1","data":{"cents":500},"actions":[],"text":"{\"cents\":500}"}}}]}}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.108+00', 55, '{"type":"CUSTOM","name":"RunQueued","value":{"messageId":"01a2c2fb-ea24-7086-8798-5eb96e6b3b2c","requestId":"my90q0pl-wl2ypyb63f-17dt0m500zs"}}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.145+00', 56, '{"type":"RUN_STARTED","threadId":"01a2c2fb-e77a-7594-b1b4-30b6347a1411","runId":"01a2c2fb-ea24-7086-8798-603721d0405c","protocolVersion":"1.0"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.145+00', 57, '{"type":"STEP_STARTED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.145+00', 58, '{"type":"ACTIVITY_SNAPSHOT","messageId":"01a2c2fb-ea24-7086-8798-603721d0405c:todos","activityType":"todos","content":{"todos":[{"key":"1","title":"Do what was asked","status":"PENDING"}]}}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.145+00', 59, '{"type":"STEP_FINISHED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.145+00', 60, '{"type":"STEP_STARTED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.168+00', 61, '{"type":"TOOL_CALL_START","toolCallId":"01a2c2fb-ea57-75a1-908d-dd334d1fa3b2","toolCallName":"create_calendar_event","parentMessageId":"01a2c2fb-ea58-70f7-8dd9-59a5a139a9db"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.168+00', 62, '{"type":"TOOL_CALL_ARGS","toolCallId":"01a2c2fb-ea57-75a1-908d-dd334d1fa3b2","delta":"{\"title\":\"Lunch with Bo\",\"start\":\"2027-01-15T12:00\"}"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.168+00', 63, '{"type":"TOOL_CALL_END","toolCallId":"01a2c2fb-ea57-75a1-908d-dd334d1fa3b2"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.168+00', 64, '{"type":"STEP_FINISHED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.168+00', 65, '{"type":"RUN_FINISHED","threadId":"01a2c2fb-e77a-7594-b1b4-30b6347a1411","runId":"01a2c2fb-ea24-7086-8798-603721d0405c","outcome":{"type":"interrupt","interrupts":[{"id":"01a2c2fb-ea60-7063-a7b3-f3d1a532f481","reason":"tool_call","toolCallId":"01a2c2fb-ea57-75a1-908d-dd334d1fa3b2","message":"Create: Lunch with Bo · Fri, Jan 15, 2027, 12:00 – 1:00 PM (Europe/Berlin, UTC+01:00)","responseSchema":{"type":"object","properties":{"approved":{"type":"boolean"},"editedArgs":{"properties":{"title":{"type":"string","minLength":1,"maxLength":300},"start":{"type":"string","maxLength":60,"description":"ISO 8601 wall time such as 2027-01-15T15:00, with no offset unless the user gave one. A date alone if all day."},"end":{"type":"string","maxLength":60,"description":"Like start. For an all-day event, its last day."},"timeZone":{"type":"string","maxLength":100,"description":"An IANA name such as Europe/Berlin. Only if the user names a zone or a place."},"allDay":{"type":"boolean"},"location":{"type":"string","maxLength":300},"description":{"type":"string","maxLength":4000},"recurrence":{"type":"string","maxLength":300,"description":"An RFC 5545 RRULE, daily or slower, such as FREQ=WEEKLY;BYDAY=MO;COUNT=10."}},"type":"object","required":["title","start"],"additionalProperties":false},"reason":{"type":"string"}},"required":["approved"]},"expiresAt":"2126-12-05T18:06:59.168Z","metadata":{"preview":{"type":"calendar_card.v1","version":"v1","data":{"id":null,"seriesId":null,"title":"Lunch with Bo","startAt":"2027-01-15T11:00:00.000Z","endAt":"2027-01-15T12:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":null,"localStart":"2027-01-15T12:00:00+01:00","localEnd":"2027-01-15T13:00:00+01:00","change":"create","state":"proposed"},"actions":[],"text":"Create: Lunch with Bo · Fri, Jan 15, 2027, 12:00 – 1:00 PM (Europe/Berlin, UTC+01:00)"}}}]}}');
INSERT INTO tercet.event_pack VALUES ('01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '2026-12-29 18:06:56.632+00', 1, 18, '\x789cd556d1729b3a10fd158f9ead0c02238cdf3c0e37f58c63a78674dab13d1e8196861b8c5c10499d8cffbd0ba4b16f9ab4b1933edc4716edd9a33dbb07663362306146661c520906a38ee530dae56148398f5d26c2c8926687b499e3766dee7066bbaedbbe277ab306d223834b3f989c9336c9c4aa7a9e96d9c7124a9018ba116989b17bb282a2105f6128f1c0ae9a8c63acd6115474799786966d082cebd802ab911cbe9550e83a65b5718df5c6bda352f33b21b22c292828c7b238bf2d19d96e17ed57dfc2b277dca797e3a51ff4a781778a15f5550e42fec2d1a478e798ba829b94013790a7b4cdb8e658664f8effae3459e74aab48a59f202f129561223b31c801e48d1d753ff02ef6b8171ad6e3468024d390e9436059674fcffe20187e1a065f96feb87fe17f980488febc7c2f43f6b492aac04411e9e426d19ba0c1fe198e54c31127a309f566f7e41a3655472a21129d56c74f55ebf64ae8d6ad285aa2b8ae47aad0429798402ebcf1e9707c86f73c44fea71dfc67381efa1fdedec2572903df212a75a5fc01c826e33bec6032192d07fdd1a82950f54aa97420d2f48936b10338b6ae4943704cda950e8b5d3024c2efe53cd0ca6105ab10f26a42458e173f7f56ee1842eab08853e1763ad432cc308c2dde61467464a37697e94fcffc23ef2221d5028fdfcf498cd33627bd3909aea0551690b7f244028e4e4b8b4cc2ea644eb66fa68a537714d303eaba9de70a4f3dff72f4f232be5cba974351a6fac8fee62a6d3657a5fb8b5bf5bba258f7fbdf4265cb48e4f2e486cd497b4e6e1a83ab5f3e84a4d0029f31ede7b881fc83589895346784e4aeb02344da62b032159515f866b6c0470ddf1bd9a78fc0bdd6ef46a06aa11615a1ca801e0dc5bf1c0c3cef1497f61043b1fe87d639989c5f8cbcca9efe86791ee572aff24f957f15597227de001e789f83e5b9e7fbfd33efd1439fd5080c04735808d4b51d4e2dcb723a3c8c00a0bb5b0b511409b6f5e86fc57fe80c26e3c01b1f49e8c1076746db5ebc0397c6e60ee6f1eec3f40e92573f797be07ffd2f4f953a52abfab7f781415146117612cd8b94553feb9d5d2994ac7a19e5c95ad70b9a64eb5207ea1a32dc52cbb16bacbd5077dbfe731eebf0eed344d3784da669b25f12d120168b1f74d99741');
INSERT INTO tercet.event_pack VALUES ('01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '2026-12-29 18:06:57.075+00', 19, 41, '\x789cdd566d73a24810fe2b5bf359520ceff88d325cd6aa443d21a9bb0b566a1886840d020b83899bf2bf6f0f184593ec46b35b75777e92e9e99ea7fbe9b7eb6b2463a250250e2526132a99861e4b56a850892ab66d8466446c33443d6cda966e9806360c4beb3d21be2c18eaa3c1a5e78f2f500f65642ebea775f667cd6a16c1d182a4359c3da139ab2a72cb86115c78ebb5309289866d4c34dd06dd927dad59c51b95f9d2968b254f25ac190fc5a35dabc957c996efee59b234bf1568b59af5deeb86dac13ebd1cdd78be33f5dd537891df958c44bb18a32856c0148e259b188a84992187aa1ee94aac098c75f64397765f464599f39ce6e9152bab24cf40119fc8e800ecf216bae7bb930ef68ab362d41290649c65fc10b3a6beb5eb0cfce1d5d0fffbc61b3913eff3d807e3ef61af6bb1cff328af4091509e2c12bef45bdbcfc7346f214262b447fdeb2774cf962220828784a7e2fa69fee9e18ef04f0fa4fa44aafb26a32a4e780d0a68e28e4e87a33370f310f2f703f8c77034f43e7f3c82ef22863d325a7341fc21e9aa6e4dfbe3f1f9cdc0393f6fed8b50e5793a2069ba470dc6b2646a0c4b84a8b664879a1ad99a159931e9e8ac51952cae3311da8294e0f5c5ab5c63154ba61a31c952ad580ab16631caa821337c6494b6ae38d333ef484f22967202d79f0244017a15a03e96571f4604997514a05f9e8747258cbcdbde3a967f7b7fcb6b4ef379d3f0d708442595655d70906efeb7f59eec67982d99305a20ae962d514c4c6a63ac42d235b380544dbf14a4dc5060e5c88c5977b2973923dea88a3cab9847efd89c747cc8c32f8cf2b67d17ace409ab849414f0bd80a6b4bd1902224680ad1e6251c259e494b7cddd1d4d90ee5a5e6d1ddc98aa789964b742041d2f8bc4ff9f22628f45025e38fca59d1e8af3724e408222c299c413a0098ccfc9a30861b547d92d2bd752679ed759d76056cf4321855f3ba3e14988c1f5361e33e1fe160a52b06248589164ddc7565f36faba716229f23f0d1d9c001ed2c6882d12f6d079ea0b8404c82ea39385180b8bcdd46c3e9ff51a161b12db79031c029c1904993df2579a83706be989a0a23e2f6bb63a6c8258cadbab8fd38480a4a78c26d1ee0244d6a2177df50759bf9975ce64321d5f410d1fb4e7a8fff33de7a8ee88edd73afed4f52ecfdfde74de6e297d48f23ae54776a3324fd9baa975b72291b20222646cb0530401ea05cf65d008d747a214e07b37d3e17c5d0e41530f4153108dda53103c5f0ddacb015aed95e326f9bccbc1c0754f0fcc3e5dfdefad9483f1c5e4dc1579f63b96ca8f0ef3b70b212f6f49967c23871ad770a716dcbffc9b0bd7f39c3377b35dbe4e9222c792a940bbb0745d97d498324dd3611934d836a549552562701dbb44efc0198c47be3b3a12d07a47bc967bfaec17606977c383711cf0b282df954ec792feaf5a0fab9a5208a518ca75bb9741d5ce73e04c08699914bc29d1242b6aeee7f74ccc76cdb61a5b9d236bd5fbb91ed66d655f11ebefd15465735f518116319b7d072d822e5c');
INSERT INTO tercet.event_pack VALUES ('01a2c2fb-e31e-74b3-9dd0-b16535a86b9b', '2026-12-29 18:06:57.453+00', 1, 18, '\x789cd5565d73a23014fd2b9d3c43870f01e39b83ac7546d115ecec8e384e8068d9227120b8ed3afef74dc056ead4ae52fbb08fb9dc7b72726eee21d3299064a404cac217b12a63d168f8aa08c35012fd26d43535681a588640900dd8d47443970d5596842da0cf6b0c5ac09c38ee70000490a0155f8ff3e47b8e731cb2d006c5398b6dc10a67195ae25ec8124eeed630b0ae691069bace6a691a2d973865051dab6f75db6e6f6883dd6e269ccb57570f24c7137beeb8edb16b7538f4438a51f83119992169a8a9fbd06715699e7c9cfe6667b04e09250189ef719a45246185f2ad042ee05ed1d771ad51857b46f1da2e958e128a135a13b66dbabdfb9efb73eed8ed9173377419f6595daa00b6280949c60a5140a34d449fdd12fb251c909221bb0065a835dd8247fcccf5e06d8868ccd33be4e6f703a237bf517683b2c7e2e66414d19c15809165777a76979df292de1febf7ad67f79cbbab0a78ba2ff8090739e57dbf00598107687738eccfcd76bf5fe273a908894d14c7c7add17dd1d09bbed854355d6c40acf88a0215a82d2a357b56295ee40997768d5276eac1fbbd3674d13014494441084549c77eb040d0c018d654e97094f6b8ebd43c4988638a58fad60301a39e79a0a548bb4f336237ab16a10bf655e5f7361e5bcea4ffc1c09ddcba95e22c8f694d19531297d349e2ea7072593945a6aa077e65249907280d6f37b207040f6c4a0b2b3eee4321a288addf7683c5b90b9084afa733b6a4f88916655bcf7b49f5ca640fec8ad353c4b1b83fbccebb33314dcbeab099ba64de95ffd0d9cce160d4b7b87b7c85b7d532a1b3ec8da44b94447fd027c05deb873b1f588ed3ee5aaf1e77a247088a86827dd15fe80bd137a0a44abe8f43840f371a6559c464ad6de56fe89843dbb5ec9a84f64e3595046d76052ea5435dcce3ea97e90a2de72fb00af8973fc1484e03b22a1e9f7b06591e044c49b01340cef52c66764558cbf8c7208dd6b418d02859e7d4258f386153ca7e88055625d4dc09ffae931b123c2e94b5732a15e66547850a3388d9ec2f12d9695c');
INSERT INTO tercet.event_pack VALUES ('01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '2026-12-29 18:06:57.91+00', 42, 89, '\x789cdd596d53a34810fe2b149f33d6bcc0007eb3627637551abd246edd9db1ac010665259085c1d7ca7fbf06dc359a8840625ddd55f9417aa6bb9fe99ee9ee47cfcf754c04f568e02249394616a602d9ae6321cf0d0427b6348521f51eb11cdbe4162716a1b8f7a4ab8785d4f7f5fed9647a72acf7f458cc8bef711eff91cb5cfa20ba15510eb2277d2eb34c5cc9a10f1bdef5663197bb9c528f15baa9fc99cb4c952af307072f1ecd7b6408e9473ee561806246e5639404e15c5f2e2f7a4d4fc18c17e8e3b3d1e5647a309e0e0ec1a1ba4ea5f05f43f4fd80223872801cc1292292639799be4903a38098c7f5277ae5595fa4894abc24fa2ed32c4c6250247b586f817d25ea93e9e074057ba6e46254c53f8c958c551bb3067fb17bd09f0ebf0fa77f5d4e4607a7936f275330de28792b16f755e22719280a4f85b7a17a9856b67f89bda48208f7a212ed9f3fe937f2a1084891875045c5f6c344bbbb164abb139926b29bf242654aa81c14f4d3c1e87038fa0ac76c93fcb701fc321c0d27dfb68f60a3c4c87be9e5aa487c0bcbd6ca759d9e9c1c5df60f8e8e2afb45a89224ea8b287a9b1ad74516151c394ee023297d1b33877a5c88159d675410d94b2f92e94d7141450a073fde9ceec041160b18723dd34696f498ed3bf0c378c740bd9ce660fc75d2f130be8c9480ed4f335dc14966fafe4c1fcb208f7d8de299bedc1a1b5cb34ed05af8a586b5c9f37830393baa797eeffade4f659647aa6344d324aade6a12ad3ed532c200b18c30a089d565e5e6d213a9bf774b667a6fa6df5695addcf42cf28512f0fdf4ac552e95f7ad5c15717627d3527898c472af147ad722be92d9aca80bb31249b9212df35aa9a5575965d4039bc5af142f415e958772f7e4acdf1f0c0e0787a54285b55c789acd7ea9cd2ac55951450aab5ef13a4bbf17f0a9e4bd5a45b62c73a14471a2a276fdae45bf5db56a44f8bf5774fb27c7a74783a2b07d46d9ed541f1b55de24bd1271f828da1a27f6cac31cfc39bd3c1e4c26075f07bfebefe624b14020cbc460321014318b1881e9626ab9c6cbfb125916425c3bb7995770fa27a3e960d411d073093dc73df3620758aa82d91a479b7a6936ba4e5d938e5fcf872bc63f7d404c72e525f372607e4690e59e07a1d4973d3d2f025abeda7902392b16bd345ca8f28986f12257d3e446c6f04e1dd32a6dad88085ff63e5664d8b6df6a32da4493d3354563f9f63a19c5d94dd345c2b46d44b9c930f684673a4cef717b278ce28d0b2c5ccb3404a101d9c8287e2c50786338fcdabd670b94e58feceeda0b79b256c8eba01bce67328a3acfcd18459d852d184543b3cd7bdbfb06ff5d42d1267e6d08c5d67979b761d659a6ac03a1802704c3bf6f43e1e63036721fa48ecde172af138a6a4cfb804d18c24496e1064848cf4016b184a02e8146203b46a9299ba83dc90a9bf835579a18af9188d6906a49440da236f573635a3fe010efbbfe9043d4c6b109875025f16cca1de244556aa344693ecce3da83547bdab078cca1cab4204935752d35b18092083d424b022d83565aecbc0bd575b958c0d2e6228640a43d4d00472ca4792653d813459a2b35954495f4b915ef6953092b209983bd4ac94f3480a37910142d549ab812615c1197e24c43bfc4b912291fb2469c00d9b67450e0398c11870744d815957946bc412f80498158c825c440866307ae0ddf86ed947af27e1142920e2a8a4209e5885084cd29b1f731df37ad3d0bb3bf81b5d4109b3754a8b8ebb359dc3da87524e970f065301e6fe048b5ad754be6b07589ad1b229b9681e6c4c1c4b2a88a12d9023b88bba68521ed3e736903e2d005ce47c4a116500d71e882a58e38d4e0f87f4f25672348d197e1f87823e7de7e32d9c1fdfe0492543bf3ee882471678db1d88d3892c5f81abbb29a689a267eab48d738926940a4886d209b7901f22c23300c0713bfa0eae66efeeb621ad0bab90f5d9bf90c5981c98563f99261b19123fde4284cb8fde3361498209fdc58996f882b77ad90d742679fc991ea3c37e3487516b6e0480dcdb66911dc854a28287299eb20d7e32ee73621ae741ab4882e703e6c1175805e5a04e16d6e7aa71ef13e902d92dd86d06d7d89de9d63b647bc13d3ad47a4ed71efc0fa2734a8da82b3a3066543cddcf427b58b7f0065d850e6');
INSERT INTO tercet.event_pack VALUES ('01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '2026-12-29 18:06:58.044+00', 90, 101, '\x789cb5945d4fdb301486ff8bafe3c9ce871d738720db7a41d89a304d421572ed631691262171a615d4ff3e3b4ca2202a6d5db8cc89cf7b9ef3797d8d0895a10acd1a43a263cc23c9b0a09ce14827a11442848ca428a05ca409e38ca68444c123b2db0ed0093abb2acacb0b14a0466efcf7726cbe8e308276a69fb21e9ded116d6018e42d2cb47bb01f2dc29c248045220d86543061044d79429c6f0ff7230c7672d96c05e91eacc149bda6fc7e7b9772dc41a836d088504c8fbb5a2ad02ef8420fe8e4454e7188394d639c46ca60c56313c78250bd8ed16ab75b057f9b7f4c9f935e5ee5374579ba2cb37317ddfee841ea97c9696d5c58460d169285980223eb28718226f6bc9ef3552d0e47465ddfda56b5f537e887aa6d9c23fd40d03fb09367f4a2ccbeecb10f16bafca9735563a1b147ca96d9f7f2e6222b8ad34fd993bc133fd07623310f93080b267d65c0f584281131e52bd3d65e4e0e433558390fced9655e66f991401a6a2bdd449180b2d50c30597e7e0cc87f34fbe3225f149f67edf6e121825fa046eb877476e259a4df846efb5bd9540ff27db86750f7f7664ffcdd0f4e3b5ad56ea6d3fd8760189572338b76011afde4ba8d7067bd75dbe17faabeeaec74f2aba61b6dd9de41e3ce709a4493d69e29deb9255afd060fb1d39a');
INSERT INTO tercet.event_pack VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '2026-12-29 18:06:58.558+00', 1, 12, '\x789cb5945d4fdb301486ff8bafe3c94e133bee1d826ceb05616bc234a9aa90e30f8868e210db7c0cf5bfe3944974d33a51289739f679cfe39c73dec50220cc6311eb1a2a9a3148694c60962408c628433aa33aab93184498b22c2594e07086a347e01e7a05a6e0f8bcacce4e41043ade8edf73df7df7ca2b1942b77ce543ec11b4ca5a7ea966325cd8550d4b2c65cca4104c87dc41dd7865dd26a57d60e806916b288dbe97fa2e1932480863b7aebf6aefc07abd8c5efb0ab2853e3f2f2ecaea685ee527a1a0bb1a14977f23520e69ca1258e33a811354934942394e301e117df7df17fd5919f483714698d50f35d8c67421117f42600f76f4825e56f9b72d76eb545f3cffffa673aa73fbc8a6e445b7ca7f5617a779591e7dc99ff583fa8eee690129120266b54250d7132a518a6aadc7ce0f6635ca716b1bebf87e3c6807cef15951e5c51b81a45a390ea60b14c56c790098bc38790bc83bbafd7956cccaafef6ff7aba648dd2be1dd38a507273e88f43fa1cd70c9bbe617ff18ee03a88f86b325fee18e63bc13a6dd38f06f02eb8508330bd611f0e3e4868d08ee6cc2768c8762687ab771eea6ebbdabccb5ea2c98624cd28dd8568cadc3162d9f009091c334');
INSERT INTO tercet.event_pack VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '2026-12-29 18:06:58.721+00', 13, 31, '\x789ce5586d6faa4814fe2b844fbb8918065f00bf19caf69a58ed15bcd98d1a33c0504991e1c2d0d61a93fd35fbc3f697ec99c15a6bea5dc5de0fdb4d0c768639e73ce7e59973ea6422ab086bbe167a0a315443d1d50656b0dfd015436b20cfd775d3232db98674d368b5f53682a7515bcb6c9512b9235b63c71ddec83539c14bbe1e15c9d782142480ad071c17b0b7969724cff11de90570e098359d047ed3503d430d09c866e47b41722644962b53fdaeeacf8a963ca5d868dc3353211a7a5453b46c16f26633ab9dea454b7b853e1a0fe68edb1db9f61518648b8ce0e000a2ae63456f994dc5435e5369a85ebbd1d4316a22c42116c90f3d7a6b594e33caa84fe36f24cb239a8020aaabf219d8d557e88e6bdfee61cf19490765fca38491849da3b6d97ad5dbb5dcdeb79efbc7dc19746f9d2f4317949f92bc7d8d1d46039a8320f659f410b1955bea7ed9f6690911eaa2dcea4cd6f23d59f180f03c442ce6c7afa8f4b8c04c7ac4b984f37b515039c3ac0001f9d61e5cf506d7e0e639c93f0ce06fbd41cff97279044f4a0c79227ec178e2ab697687c3fedceaf6fba57a1e294a630bc7f161665a44d1db21514c833f42c30b3da3815a3ede93d9814a69c6e619e15fbc467106bedfbc9ff136c7a97a8ad73490a2119d34d5d0039ced8b3dea8eae9d8a0e052466188eaf3717a3809aaa04e20cbbe85dc323db19f77f40b5a3a63b19c98b98550c5d46e3929734dea7a5bc9e0a8853b9338502a61909e6a59db98fb3a0fe80a6726d2a3f94d79838b5dd0a30c3b006f9f27c2f106f4f8123e4f3e8995b852ea0f21590bd04011d66046c176712badd7417512ec18726f14a620b2279e42e4a9228b993682861a984c0ffe6fa246fc5485e172a7607859e6142a43882079ce46a4a2ed4a7d3e4fffb662a6f204efcfea6490e519acc60c9c813fbd411fbfbcfbfa45f2a95d5af1030415f863907786bdbb52a676c59b67d05ede09c5685cce32396052c1ca760e8ed9055e50ae08416b2a5a577d9ce6dec4616b17cf1f185e5a7dbe30cdf12bce4b76899c39168969cdafc5eac9201897b2ef1096ecee3b075416254ec81ae9a4433becc09cefc8514b13a58dc6906b3c7eae368e17cda1740fe17ee0bea0be67fc2085dc077e0f21964d6f4ffde846d0d6f6efb369f627fc68c7de9307c7ccca6d91d4ea2677cc9a46dffeece6f6cc7e95edbbb61fb488ecc00349a8662aaa1a6f8386c20d3d3356c92d7f90ae7790461adfc2fc51b38d670e0da838a80b6b3f244adb5661f80a59c97cfc6f1e1c5f40129e73f05ec29ffe9bf05d082f97449f65b6fe1fb10497ef7163c9e82b34b0a29e32ffd2c4acb761f2569c15c7a4ff8e58c34d416caf6f68c4deddf05b5866a1e0a22ed144984daeaa1a40657c46cf60f006fae1d');
INSERT INTO tercet.event_pack VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '2026-12-29 18:06:59.084+00', 32, 54, '\x789cdd58dd72e236147e158daf76a79848c6c686ce5eb8c4bba5259002d9761b3219d916c18d63535b269bee30d377e8c3f4be8fd227e99164c0b0241b92edf4e7ce96ce393abfdf39d2f9b98609350263eaebccf103ddb64247f75b4643b7a73470b013f834f0b51ab15b8ed5b49bc4b14da7f641e37773a6b5b5ced9683c38d16a5a426fc4ffb048be2b58c142585ad0b880b50fda0dcb737ac5ba2110dc7b9adfa2e6d422961f60e0cdd8cf05cbb964b9b96be19ff134d433c3ba664ddff22d9d38d9f5fca7abdb9b505b2e2f6a8fb5a2616c541f9ef52f47637738f68ee1403ecb180d7754b46d0aa25aa6ee13dfd41bd86f364c9b129310a162913c6cd1d6c9da3c4b791aa4f15b96e5519a0023a963ed00ddf146f5d1d83bade89e7336ef2bff470967093f442c31ed8d60b733eebeed8edf5d8efaeee9e8ebc118a43f2a7a15916d9e86690e8c34e0d122e27763257bb51ca44a47480cb5d43effa05db33be111118888c782fc3845b733cad12dcd11cdaf6546e59cf20218b453af7fdcedbf013b0f89feae075f77fbddd1d7cf77e1a322c3deb3a0e022f24f933c1e0c7a971db7d753e285a7d234eed038de894c0b3b208f4d756a4d991e980d1c50d20c421654784aa502487ace2e031ab324a4d9255b08d3215969061f277b23df22be6e1b98e92de238bae534586087c434ade9b32d73876f464f342c6431a740fe61a23268a2b527da88d3242ce613ad3611b99371b96a60c3d631d1b139c6ad36c6723b83e8646074a0385f0fbdef5e7def79dff6de7dd9199cf5c7af8c89b67cb68190b64fb2ef80730dfb5159fedc7414e85991fcb7c3675af020bd91eda4d440d46996157391afeb6f8526d18e631dd0a3495b7aabd5b275a7310d0dda6812e298b2d3d05cc2b1888aa884f8891958e2a4688ab2aad00b3e63806169cc50ceb288e52fdba8cc48f4c7efe8244d6ae81b9a20b386444ad6904846f4e7afbf2182c5977b825e784596ced9d1572c8b23203f1b77bec004365f0a0950add91dba65ec1aa5899017d23b344d3364201e813ad2ba7c9e26391b053376432bde4bfd9f58c0555f9ab38c837a6297cee17f0160bba1f4c1178c429ed43416469c856e762569b7394bdc5eb3e53c8b922be19728e9b1e48acfb436813ffa7ef5d7c078595375b9976f43d9c4a2c0f3208be65cf5ceee68809c2626d01ee2585a8bf2229841a740abf226d69858e0aa1aba8df80c25294aa7d39c71542431840a89e81410187445170c1cc8eac845a1081c8de10f45532464834febd2f6243c58cb5e740d7a0903ebe835c405820d2275112689b43514f11cc534e7eb6384293fc2f19f388be08f0e7313d475fb2e1293d8da195bf953478324be1386ad6d17c4d05fd12fc262a1219ac73460521550f598deedcf84380da83af741355588b7f47c90dec4926103c69f96bfc70dc3d71d6459a68586c3b39e5703df4660365897c7e92dcb6a6bef5451feab77c7eebb57278312ee09061f8878ec948b184ca34c14c87999f2ab14be008f855020a0068d4f2bb531a571ce961ba4d9b568b9dc16bbaec10b9176efe7b09ebb50229a418ca64e0c1d43663b6ddc6c5b4ebd65993f4af0e1147297aaba648b88dd560e5af7f78066617d21e077b11e43e5ef8a57206752c431182521abbbfe5fcd652582adcc568a553a2a2826d0ab0e91148ac1b91f91b4b6493629af6da5abb64941e9c26ad6299db622af96aaa9b3af8b6b4a4a3c52b0b34f2f85b02b424fd47d954c8273952c98d1e46a334d9573aa58100899e610c9a59a86018921c090289cbde7ffa646b15c1e364937f0fd574057a62f8d8f591085db17415a6eedb6d587faf37ae6774f4f8783b7306d1ca22869fdcf2f7c4f9ae3ccbdc3e9d01b9df5eebff1dd3ffcb401a08a983f716ecad29895e357f57628277950518ee3bb002647f612c22441b924600cfe81350ae57a45077085dd746cb8b6985467866533c36cfad837d4f5a084bbc3b81eb86ab81f5f36aad028092538eebd936c91ad0052526e15badc56203959a1e4640d939312142755a0dc2c3ee6ca534a5370799fa60a6936c40099bba4dba02949156caaf04a1c5cf98eabc5505abc14062ae89c88d97e229e0ae47e9184a93a93fa2c964b67726959ab504541be43749cde26714a43f4a20e9b2fe56e91a9bd19e7f3f6d11131ec3af8bf4edaa66158ada305395a65e0911cdcf2a3c7a4485d1e0e753991802f4f50901ffef3982faeb3db73c31a6947679d8ee71d1f08b526f9efbd23750627a73d4f80eadff192f4dc3bf6fda89f665734897ea1cf794ff27e185f9e78a391fbc65b3f29ed8f11c5b66e1b96a5fbb685e1f662101b5aa7e3e3e606be699e47e0d6273f9c6da9d319f4c75eff890a952f41e7b8665d7c065dd493cdc17a7cf664fa0c21ffe7df6ce0e2158027c53c5ca8c712a8d99b14422636658b92051a25f3828fd36b260666621a580aabac3900f29f64349aa6b3cbd8301ec3491a96b9cb6900445c5cfc05f4b6ab98');
INSERT INTO tercet.memory VALUES ('01a2c2fb-e03c-70cd-8ee0-46cfad69a5c1', '2026-12-29 18:06:56.572+00', '', 'local', 'The user rides a tandem.');
INSERT INTO tercet.message VALUES ('01a2c2fb-ddff-734a-a868-b350a6bb75a4', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-de01-7371-86bb-66f91abc3d24', '2026-12-29 18:06:55.999+00', 1, 0, true, 'USER', NULL, 'Remember my bike', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-def0-7084-a5eb-98ca9d9ac97c', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-de01-7371-86bb-66f91abc3d24', '2026-12-29 18:06:56.24+00', 1, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2c2fb-def0-7084-a5eb-941421f54d27","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"plan","id":"call_f62a2836c3017e4b"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-dfeb-71c6-a944-302bbf36410c', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-de01-7371-86bb-66f91abc3d24', '2026-12-29 18:06:56.491+00', 1, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2c2fb-df7d-75ee-8e04-a4bb8edb5bd7","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"completed\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"remember","id":"call_348a7d1c1447cbbd"},{"name":"update_todos","id":"call_dc3cbc74782a65dd"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e071-71be-9576-333746bceee8', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-de01-7371-86bb-66f91abc3d24', '2026-12-29 18:06:56.63+00', 1, 3, true, 'ASSISTANT', 'organization', 'Done.', NULL, NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e0ac-765f-8b2c-bd0a4191a459', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', '2026-12-29 18:06:56.684+00', 2, 0, true, 'USER', NULL, 'Refund 10', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e0ed-7381-b07a-992d697f0db2', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', '2026-12-29 18:06:56.749+00', 2, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2c2fb-e0e1-7273-8b1c-5be3f53fd69b","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"plan","id":"call_397e8e9b3403d5eb"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e131-73de-838f-b148ecec60e1', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', '2026-12-29 18:06:56.817+00', 2, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2c2fb-e110-74e1-aa39-972e192d5260","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"completed\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"refund","id":"call_5a067a7e587da077"},{"name":"update_todos","id":"call_02fc47346e12af81"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e20f-72f2-8555-3fce445ec66e', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', '2026-12-29 18:06:57.053+00', 2, 3, true, 'ASSISTANT', 'organization', 'Done.', NULL, NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e260-702a-8b97-c73b6b622c3d', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e260-702a-8b97-cbfa618e5a4e', '2026-12-29 18:06:57.12+00', 3, 0, true, 'USER', NULL, 'Delegate it', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e28e-76cc-816b-855788ca78bc', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e260-702a-8b97-cbfa618e5a4e', '2026-12-29 18:06:57.166+00', 3, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2c2fb-e28e-76cc-816b-80ed6e79fb17","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"plan","id":"call_08ee3392700eecdf"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e31e-74b3-9dd0-b47e6559a566', '01a2c2fb-e31e-74b3-9dd0-b16535a86b9b', '01a2c2fb-e31e-74b3-9dd0-b89653c87e19', '2026-12-29 18:06:57.31+00', 1, 0, true, 'USER', NULL, 'Refund 20', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e350-7355-b5b5-80e89b0a314c', '01a2c2fb-e31e-74b3-9dd0-b16535a86b9b', '01a2c2fb-e31e-74b3-9dd0-b89653c87e19', '2026-12-29 18:06:57.36+00', 1, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2c2fb-e34f-7567-a560-f30c1d13ef42","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"plan","id":"call_6d62ad3764527db6"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e376-7720-acd9-06ebcfa97ee9', '01a2c2fb-e31e-74b3-9dd0-b16535a86b9b', '01a2c2fb-e31e-74b3-9dd0-b89653c87e19', '2026-12-29 18:06:57.398+00', 1, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2c2fb-e36b-768b-8356-446871634d8a","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"completed\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"refund","id":"call_e3b2723a1e5adc5c"},{"name":"update_todos","id":"call_2d23947ca2247a47"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e3a9-72eb-bf6f-b79030bbedae', '01a2c2fb-e31e-74b3-9dd0-b16535a86b9b', '01a2c2fb-e31e-74b3-9dd0-b89653c87e19', '2026-12-29 18:06:57.45+00', 1, 3, true, 'ASSISTANT', 'organization', 'Done.', NULL, NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e2f9-73f3-bc58-7ec38d98d936', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e260-702a-8b97-cbfa618e5a4e', '2026-12-29 18:06:57.273+00', 3, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2c2fb-e2bb-72a6-99fd-e8076ca0c35a","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"completed\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"ask_clerk","id":"call_6dd1b86599d4c144"},{"name":"update_todos","id":"call_b8e53ca0de608dfe"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e3fa-750a-8fa2-3714f5b027b4', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e260-702a-8b97-cbfa618e5a4e', '2026-12-29 18:06:57.536+00', 3, 3, true, 'ASSISTANT', 'organization', 'Done.', NULL, NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e460-755b-a588-20ab754a12f1', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e460-755b-a588-265300cac593', '2026-12-29 18:06:57.632+00', 4, 0, true, 'USER', NULL, 'Refund 500', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e489-722c-ad74-632055f5ba79', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e460-755b-a588-265300cac593', '2026-12-29 18:06:57.673+00', 4, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2c2fb-e485-74ab-a718-5e66647db0f6","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"plan","id":"call_5855aa76231fbbc8"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e4d0-719f-88e9-f9ba59ea7901', '01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '2026-12-29 18:06:57.744+00', 1, 0, true, 'SYSTEM', NULL, 'A task for refund.', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e4df-7017-b114-47e8254d8161', '01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '2026-12-29 18:06:57.759+00', 1, 1, true, 'ASSISTANT', 'execution', '', NULL, NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e4a5-74bf-aec4-717aa2b17b4e', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e460-755b-a588-265300cac593', '2026-12-29 18:06:57.701+00', 4, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2c2fb-e4a1-73d8-8f66-9069ef660bdd","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}],\"note\":\"No todo was completed, as a call in the same reply did not succeed.\"}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"refund","id":"call_011551018b7f5632"},{"name":"update_todos","id":"call_3c7c0cf1f9df5f20"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e507-70a9-a374-d6306cb6bef9', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e460-755b-a588-265300cac593', '2026-12-29 18:06:57.799+00', 4, 3, false, 'ASSISTANT', 'execution', '', 'Done.', NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e50e-74be-8a09-6b57098fd3b2', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e460-755b-a588-265300cac593', '2026-12-29 18:06:57.807+00', 4, 4, true, 'ASSISTANT', 'organization', 'Done.', NULL, NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e541-76d6-93d3-7f56a97de30a', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e542-7184-83cf-c74f44901db4', '2026-12-29 18:06:57.857+00', 5, 0, true, 'USER', NULL, 'Thnaks', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e56b-74a2-b3b9-bc6b66811be9', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e542-7184-83cf-c74f44901db4', '2026-12-29 18:06:57.91+00', 5, 1, true, 'ASSISTANT', 'intent', 'You said: Thnaks', NULL, NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e5d3-705e-95af-e8969f918750', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e5d4-73a6-9176-3d52a9992608', '2026-12-29 18:06:58.003+00', 6, 0, true, 'USER', NULL, 'Thanks', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e5fa-7253-96a2-1eec740c936c', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e5d4-73a6-9176-3d52a9992608', '2026-12-29 18:06:58.043+00', 6, 1, true, 'ASSISTANT', 'intent', 'You said: Thanks', NULL, NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e789-7726-8440-1d1dd29dcc9f', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-e789-7726-8440-2080f87f8b42', '2026-12-29 18:06:58.441+00', 1, 0, true, 'USER', NULL, 'What is this? 안녕 😀', NULL, '{01a2c2fb-e742-7798-aba4-d0401e985cd2}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e7fc-70cc-8be0-fb37d050bffd', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-e789-7726-8440-2080f87f8b42', '2026-12-29 18:06:58.558+00', 1, 1, true, 'ASSISTANT', 'intent', 'You said: What is this? 안녕 😀', NULL, NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e808-703a-ac37-7edc480b80fe', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-e808-703a-ac37-8231bc779be5', '2026-12-29 18:06:58.568+00', 2, 0, true, 'USER', NULL, 'Export the report', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e849-7636-87c2-def27b045420', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-e808-703a-ac37-8231bc779be5', '2026-12-29 18:06:58.633+00', 2, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2c2fb-e849-7636-87c2-da728fb7bce1","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"plan","id":"call_57abd5c6245a06ca"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-ea07-7255-b750-da217ead8b06', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-e8bc-75d8-b923-7fac808cbacb', '2026-12-29 18:06:59.084+00', 3, 3, true, 'ASSISTANT', 'organization', 'Done.', NULL, NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-ea24-7086-8798-5eb96e6b3b2c', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.108+00', 4, 0, true, 'USER', NULL, 'Lunch with Bo', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e868-700b-b481-2e7e40fb9be6', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-e808-703a-ac37-8231bc779be5', '2026-12-29 18:06:58.664+00', 2, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2c2fb-e85e-76fe-98fe-9a1a4a8cbc67","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"completed\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"export_report","id":"call_bb63021160396925"},{"name":"update_todos","id":"call_dd7627ebeb6b32f3"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e89d-7098-90f2-caf319b72a9e', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-e808-703a-ac37-8231bc779be5', '2026-12-29 18:06:58.72+00', 2, 3, true, 'ASSISTANT', 'organization', 'Done.', NULL, NULL, NULL, NULL, false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e8bc-75d8-b923-7b9a4f515bc0', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-e8bc-75d8-b923-7fac808cbacb', '2026-12-29 18:06:58.748+00', 3, 0, true, 'USER', NULL, 'Standup for two weeks', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e8e9-7359-8ce9-48cef839fac3', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-e8bc-75d8-b923-7fac808cbacb', '2026-12-29 18:06:58.793+00', 3, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2c2fb-e8e8-7318-9f67-2f2ed4844fe2","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"plan","id":"call_f07e95d8b8076ec2"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-e91b-720e-9188-583ec7d1445f', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-e8bc-75d8-b923-7fac808cbacb', '2026-12-29 18:06:58.844+00', 3, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2c2fb-e908-75ef-a5fe-c15b418f5517","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"completed\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"create_calendar_event","id":"call_a73f6daae8c8c0ed"},{"name":"update_todos","id":"call_7af9196c3783d30b"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-ea3f-7147-8cea-d6b28e7b8e21', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.135+00', 4, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2c2fb-ea3f-7147-8cea-d13c8ebb3cb2","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"LQi9H4Nu","calls":[{"name":"plan","id":"call_5556c6cd9a09f18d"}]}', false, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2c2fb-ea58-70f7-8dd9-59a5a139a9db', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.16+00', 4, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2c2fb-ea57-75a1-908d-d9410db7bddc","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":null}]', '{"author":"LQi9H4Nu","calls":[{"name":"create_calendar_event","id":"call_cd1e685aeb6c4024"},{"name":"update_todos","id":"call_6530e020e140cbd3"}]}', false, NULL, NULL);
INSERT INTO tercet.migration VALUES (1, 1798000000001, 'Sessions1798000000001');
INSERT INTO tercet.migration VALUES (2, 1798000000002, 'Calendar1798000000002');
INSERT INTO tercet.migration VALUES (3, 1798000000003, 'Storage1798000000003');
INSERT INTO tercet.migration VALUES (4, 1798000000004, 'Summary1798000000004');
INSERT INTO tercet.migration VALUES (5, 1798000000009, 'Admin1798000000009');
INSERT INTO tercet.migration VALUES (6, 1798000000010, 'ReplyDetails1798000000010');
INSERT INTO tercet.migration VALUES (7, 1798000000011, 'McpOauth1798000000011');
INSERT INTO tercet.migration VALUES (8, 1798000000012, 'Agents1798000000012');
INSERT INTO tercet.migration VALUES (9, 1798000000013, 'Ledger1798000000013');
INSERT INTO tercet.migration VALUES (10, 1798000000014, 'Approvals1798000000014');
INSERT INTO tercet.migration VALUES (11, 1798000000015, 'Tasks1798000000015');
INSERT INTO tercet.migration VALUES (12, 1798000000016, 'Knowledge1798000000016');
INSERT INTO tercet.migration VALUES (13, 1798000000017, 'Chat1798000000017');
INSERT INTO tercet.migration VALUES (14, 1798000000018, 'EventPacks1798000000018');
INSERT INTO tercet.model_call VALUES ('01a2c2fb-de01-7371-86bb-66f91abc3d24', '2026-12-29 18:06:56.094+00', 0, 145, NULL, 375, 8, 'intent', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-de01-7371-86bb-66f91abc3d24', '2026-12-29 18:06:56.259+00', 1, 122, NULL, 1468, 20, 'execution', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-de01-7371-86bb-66f91abc3d24', '2026-12-29 18:06:56.608+00', 2, 22, 17, 221, 2, 'organization', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', '2026-12-29 18:06:56.711+00', 0, 25, NULL, 498, 8, 'intent', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', '2026-12-29 18:06:56.753+00', 1, 31, NULL, 1592, 15, 'execution', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', '2026-12-29 18:06:57.006+00', 2, 35, 33, 307, 2, 'organization', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e260-702a-8b97-cbfa618e5a4e', '2026-12-29 18:06:57.144+00', 0, 22, NULL, 581, 8, 'intent', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e260-702a-8b97-cbfa618e5a4e', '2026-12-29 18:06:57.169+00', 1, 42, NULL, 1679, 17, 'execution', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e31e-74b3-9dd0-b89653c87e19', '2026-12-29 18:06:57.346+00', 0, 13, NULL, 376, 8, 'intent', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e31e-74b3-9dd0-b89653c87e19', '2026-12-29 18:06:57.361+00', 1, 26, NULL, 1409, 15, 'execution', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e31e-74b3-9dd0-b89653c87e19', '2026-12-29 18:06:57.44+00', 2, 10, 9, 220, 2, 'organization', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e260-702a-8b97-cbfa618e5a4e', '2026-12-29 18:06:57.505+00', 2, 29, 25, 408, 2, 'organization', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e460-755b-a588-265300cac593', '2026-12-29 18:06:57.65+00', 0, 19, NULL, 698, 8, 'intent', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e460-755b-a588-265300cac593', '2026-12-29 18:06:57.674+00', 1, 23, NULL, 1799, 15, 'execution', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e460-755b-a588-265300cac593', '2026-12-29 18:06:57.781+00', 2, 17, 17, 1937, 2, 'execution', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e460-755b-a588-265300cac593', '2026-12-29 18:06:57.8+00', 3, 6, 6, 550, 2, 'organization', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e542-7184-83cf-c74f44901db4', '2026-12-29 18:06:57.884+00', 0, 26, 15, 853, 4, 'intent', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e5d4-73a6-9176-3d52a9992608', '2026-12-29 18:06:58.036+00', 0, 7, 6, 853, 4, 'intent', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e789-7726-8440-2080f87f8b42', '2026-12-29 18:06:58.515+00', 0, 42, 41, 1165, 9, 'intent', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e808-703a-ac37-8231bc779be5', '2026-12-29 18:06:58.613+00', 0, 20, NULL, 1216, 8, 'intent', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e808-703a-ac37-8231bc779be5', '2026-12-29 18:06:58.646+00', 1, 8, NULL, 2309, 12, 'execution', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e808-703a-ac37-8231bc779be5', '2026-12-29 18:06:58.709+00', 2, 11, 8, 1160, 2, 'organization', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e8bc-75d8-b923-7fac808cbacb', '2026-12-29 18:06:58.784+00', 0, 8, NULL, 1420, 8, 'intent', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e8bc-75d8-b923-7fac808cbacb', '2026-12-29 18:06:58.798+00', 1, 26, NULL, 2648, 32, 'execution', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-e8bc-75d8-b923-7fac808cbacb', '2026-12-29 18:06:59.063+00', 2, 17, 16, 1354, 2, 'organization', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.129+00', 0, 6, NULL, 1629, 8, 'intent', 'scripted', NULL, NULL);
INSERT INTO tercet.model_call VALUES ('01a2c2fb-ea24-7086-8798-603721d0405c', '2026-12-29 18:06:59.139+00', 1, 20, NULL, 2858, 25, 'execution', 'scripted', NULL, NULL);
INSERT INTO tercet.passage VALUES (6331776181805099385, 'da277c82-aac3-8da7-a00e-9930f189d155', '01a2c2fb-dcb7-77ae-bc4c-becebbd7e5ed', 0, NULL, 6, '', NULL, 'The warranty lasts five years.', '{221048898878861140,5364644485761242632,6142910093395848042,-5381224481792839817,-4752042576561559278}', '{2,1,1,1,1}');
INSERT INTO tercet.posting VALUES (-5381224481792839817, 6331776181805099385, 1, 6);
INSERT INTO tercet.posting VALUES (-4752042576561559278, 6331776181805099385, 1, 6);
INSERT INTO tercet.posting VALUES (221048898878861140, 6331776181805099385, 2, 6);
INSERT INTO tercet.posting VALUES (5364644485761242632, 6331776181805099385, 1, 6);
INSERT INTO tercet.posting VALUES (6142910093395848042, 6331776181805099385, 1, 6);
INSERT INTO tercet.rate_window VALUES ('2026-12-29 18:07:58.179042+00', 1, '', 'local', 'uploadsPerMinute');
INSERT INTO tercet.rate_window VALUES ('2026-12-29 18:07:55.826239+00', 11, '', 'local', 'runs');
INSERT INTO tercet.rate_window VALUES ('2026-12-29 18:08:00.025577+00', 1, '', 'local', 'searchesPerMinute');
INSERT INTO tercet.run VALUES ('01a2c2fb-de01-7371-86bb-66f91abc3d24', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '2026-12-29 18:06:55.999+00', '2026-12-29 18:06:55.999+00', '2026-12-29 18:06:55.999+00', NULL, NULL, '2026-12-29 18:06:56.607+00', NULL, '2026-12-29 18:06:56.631+00', NULL, '01a2c2fb-e071-71be-9576-333746bceee8', 1, 1, 5, 0, 1, 18, 616, 0, 'COMPLETED', 'organization', '', 'local', 'my90py9z-dt6zaannis-eo73366wu1', NULL, 'UTC', 'en-US', '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, NULL, NULL, 'default', 'MESSAGE', NULL, NULL, NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2c2fb-e31e-74b3-9dd0-b89653c87e19', '01a2c2fb-e31e-74b3-9dd0-b16535a86b9b', '2026-12-29 18:06:57.31+00', '2026-12-29 18:06:57.12+00', '2026-12-29 18:06:57.31+00', NULL, NULL, '2026-12-29 18:06:57.439+00', NULL, '2026-12-29 18:06:57.452+00', NULL, '01a2c2fb-e3a9-72eb-bf6f-b79030bbedae', 1, 1, 5, 0, 1, 18, 111, 0, 'COMPLETED', 'organization', '', 'local', NULL, NULL, 'UTC', 'en-US', '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, NULL, NULL, 'clerk', 'DELEGATION', '01a2c2fb-e260-702a-8b97-cbfa618e5a4e', '01a2c2fb-e2bb-72a6-99fd-eed80392c6aa', '{"rootSessionId":"01a2c2fb-ddf2-761f-9a62-1e60b35d52f4","rootCreatedAt":"2026-12-29T18:06:57.120Z","agents":["default"],"changes":[]}', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '2026-12-29 18:06:57.744+00', '2026-12-29 18:06:57.632+00', '2026-12-29 18:06:57.744+00', NULL, '2126-12-05 18:06:57.703+00', '2026-12-29 18:06:57.759+00', NULL, NULL, NULL, NULL, 1, 0, 1, 0, 1, 10, 0, 0, 'AWAITING_APPROVAL', 'execution', '', 'local', NULL, NULL, 'UTC', 'en-US', '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, NULL, NULL, 'default', 'TASK', '01a2c2fb-e460-755b-a588-265300cac593', '01a2c2fb-e4a1-73d8-8f66-96d2fb986ead', '{"rootSessionId":"01a2c2fb-ddf2-761f-9a62-1e60b35d52f4","rootCreatedAt":"2026-12-29T18:06:57.632Z","agents":[],"changes":[],"parentSessionId":"01a2c2fb-ddf2-761f-9a62-1e60b35d52f4"}', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '2026-12-29 18:06:56.684+00', '2026-12-29 18:06:56.684+00', '2026-12-29 18:06:56.905+00', NULL, NULL, '2026-12-29 18:06:56.977+00', NULL, '2026-12-29 18:06:57.053+00', NULL, '01a2c2fb-e20f-72f2-8555-3fce445ec66e', 2, 3, 9, 0, 19, 41, 280, 0, 'COMPLETED', 'organization', '', 'local', 'my90pytl-146wpx9u3iq-90hkeiy7zp', NULL, 'UTC', 'en-US', '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, NULL, NULL, 'default', 'MESSAGE', NULL, NULL, NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2c2fb-e260-702a-8b97-cbfa618e5a4e', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '2026-12-29 18:06:57.12+00', '2026-12-29 18:06:57.12+00', '2026-12-29 18:06:57.12+00', NULL, NULL, '2026-12-29 18:06:57.491+00', NULL, '2026-12-29 18:06:57.536+00', NULL, '01a2c2fb-e3fa-750a-8fa2-3714f5b027b4', 3, 3, 9, 0, 42, 59, 286, 0, 'COMPLETED', 'organization', '', 'local', 'my90pz5x-4aedld26if-n32ezlofim', NULL, 'UTC', 'en-US', '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, NULL, NULL, 'default', 'MESSAGE', NULL, NULL, NULL, '[{"stage":"intent","model":"scripted","modelCalls":1,"inputTokens":376,"outputTokens":8,"cachedInputTokens":null,"reasoningTokens":null,"position":1},{"stage":"execution","model":"scripted","modelCalls":1,"inputTokens":1409,"outputTokens":15,"cachedInputTokens":null,"reasoningTokens":null,"position":1},{"stage":"organization","model":"scripted","modelCalls":1,"inputTokens":220,"outputTokens":2,"cachedInputTokens":null,"reasoningTokens":null,"position":1}]', '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2c2fb-e460-755b-a588-265300cac593', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '2026-12-29 18:06:57.632+00', '2026-12-29 18:06:57.632+00', '2026-12-29 18:06:57.632+00', NULL, NULL, '2026-12-29 18:06:57.799+00', NULL, '2026-12-29 18:06:57.807+00', NULL, '01a2c2fb-e50e-74be-8a09-6b57098fd3b2', 4, 1, 4, 0, 60, 77, 168, 0, 'COMPLETED', 'organization', '', 'local', 'my90pzjp-ik496hbx3p-suz3whci6o', NULL, 'UTC', 'en-US', '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, NULL, NULL, 'default', 'MESSAGE', NULL, NULL, NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2c2fb-e542-7184-83cf-c74f44901db4', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '2026-12-29 18:06:57.857+00', '2026-12-29 18:06:57.857+00', '2026-12-29 18:06:57.857+00', NULL, NULL, '2026-12-29 18:06:57.91+00', NULL, '2026-12-29 18:06:57.91+00', NULL, '01a2c2fb-e56b-74a2-b3b9-bc6b66811be9', 5, 1, 1, 0, 78, 89, 50, 0, 'COMPLETED', 'organization', '', 'local', 'my90pzq6-io68jvia01-d1k7sd4agb', NULL, 'UTC', 'en-US', '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, NULL, NULL, 'default', 'MESSAGE', NULL, NULL, NULL, NULL, '{}', NULL, NULL, NULL, '01a2c2fb-e5d4-73a6-9176-3d52a9992608', NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2c2fb-e789-7726-8440-2080f87f8b42', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '2026-12-29 18:06:58.441+00', '2026-12-29 18:06:58.441+00', '2026-12-29 18:06:58.441+00', NULL, NULL, '2026-12-29 18:06:58.558+00', NULL, '2026-12-29 18:06:58.558+00', NULL, '01a2c2fb-e7fc-70cc-8be0-fb37d050bffd', 1, 1, 2, 0, 1, 12, 93, 0, 'COMPLETED', 'organization', '', 'local', 'my90q06k-dofxdfw4r8-6699vtphmw', NULL, 'Europe/Berlin', 'en', '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, NULL, NULL, 'default', 'MESSAGE', NULL, NULL, NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2c2fb-e5d4-73a6-9176-3d52a9992608', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '2026-12-29 18:06:58.003+00', '2026-12-29 18:06:58.003+00', '2026-12-29 18:06:58.003+00', NULL, NULL, '2026-12-29 18:06:58.043+00', NULL, '2026-12-29 18:06:58.043+00', NULL, '01a2c2fb-e5fa-7253-96a2-1eec740c936c', 6, 1, 1, 0, 90, 101, 21, 0, 'COMPLETED', 'organization', '', 'local', 'my90pztf-5lb17qyk87-pe2cmen929', NULL, 'UTC', 'en-US', '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, NULL, NULL, 'default', 'MESSAGE', NULL, NULL, '{"rootSessionId":"01a2c2fb-ddf2-761f-9a62-1e60b35d52f4","agents":[],"changes":[],"pressed":[],"replacing":"edit"}', NULL, '{}', NULL, NULL, '{"inputId":"01a2c2fb-e542-7184-83cf-c74f44901db4:input","turn":5}', NULL, 'UP', NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2c2fb-e808-703a-ac37-8231bc779be5', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '2026-12-29 18:06:58.568+00', '2026-12-29 18:06:58.568+00', '2026-12-29 18:06:58.568+00', NULL, NULL, '2026-12-29 18:06:58.706+00', NULL, '2026-12-29 18:06:58.72+00', NULL, '01a2c2fb-e89d-7098-90f2-caf319b72a9e', 2, 1, 5, 0, 13, 31, 134, 0, 'COMPLETED', 'organization', '', 'local', 'my90q07z-2nxpa83kt9-e21w0p1m4u', NULL, 'Europe/Berlin', 'en', '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, NULL, NULL, 'default', 'MESSAGE', NULL, NULL, NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2c2fb-e8bc-75d8-b923-7fac808cbacb', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '2026-12-29 18:06:58.748+00', '2026-12-29 18:06:58.748+00', '2026-12-29 18:06:58.984+00', NULL, NULL, '2026-12-29 18:06:59.05+00', NULL, '2026-12-29 18:06:59.084+00', NULL, '01a2c2fb-ea07-7255-b750-da217ead8b06', 3, 3, 7, 0, 32, 54, 289, 0, 'COMPLETED', 'organization', '', 'local', 'my90q0fd-r25ke6b5b5-18rkpjgwmd', NULL, 'Europe/Berlin', 'en', '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, NULL, NULL, 'default', 'MESSAGE', NULL, NULL, NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2c2fb-ea24-7086-8798-603721d0405c', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '2026-12-29 18:06:59.108+00', '2026-12-29 18:06:59.108+00', '2026-12-29 18:06:59.108+00', NULL, '2126-12-05 18:06:59.168+00', '2026-12-29 18:06:59.135+00', NULL, NULL, NULL, NULL, 4, 1, 2, 0, 55, 65, 56, 0, 'AWAITING_APPROVAL', 'execution', '', 'local', 'my90q0pl-wl2ypyb63f-17dt0m500zs', NULL, 'Europe/Berlin', 'en', '{"userId":"local","admin":true,"roles":[],"attributes":{}}', NULL, NULL, NULL, 'default', 'MESSAGE', NULL, NULL, NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO tercet.schedule VALUES ('01a2c2fb-dda6-705e-b29c-2e726a3bba49', '01a2c2fb-dd81-7111-bdf5-3d48d2e64fdc', '2026-12-29 18:06:55.91+00', '2126-01-01 00:00:00+00', '2126-01-01 00:00:00+00', '2126-01-01 00:00:00+00', NULL, '{}', 0, '', 'local', 'my90py46-t27ymtkuv5-154rd3t6cyg', '{"userId":"local","admin":true,"roles":[],"attributes":{}}', 'default', 'A century has passed.', NULL, 'UTC', 'ACTIVE', NULL);
INSERT INTO tercet.session VALUES ('01a2c2fb-dd81-7111-bdf5-3d48d2e64fdc', '2026-12-29 18:06:55.875+00', '2026-12-29 18:06:55.875+00', NULL, 0, 0, 0, '{}', '', 'local', NULL, 'A century has passed.', 'UTC', 'en-US', 'default', NULL, '{}', false, 0, NULL);
INSERT INTO tercet.session VALUES ('01a2c2fb-e31e-74b3-9dd0-b16535a86b9b', '2026-12-29 18:06:57.31+00', '2026-12-29 18:06:57.31+00', NULL, 1, 18, 18, '{}', '', 'local', NULL, 'Refund 20', 'UTC', 'en-US', 'clerk', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '{}', false, 0, NULL);
INSERT INTO tercet.session VALUES ('01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '2026-12-29 18:06:57.744+00', '2026-12-29 18:06:57.744+00', NULL, 1, 10, 0, '{01a2c2fb-e4d0-719f-88e9-fc933196f1a8}', '', 'local', NULL, 'A task for refund.', 'UTC', 'en-US', 'default', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '{}', false, 0, NULL);
INSERT INTO tercet.session VALUES ('01a2c2fb-e77a-7594-b1b4-30b6347a1411', '2026-12-29 18:06:58.441+00', '2026-12-29 18:06:59.108+00', NULL, 4, 65, 54, '{01a2c2fb-ea24-7086-8798-603721d0405c}', '', 'local', NULL, 'What is this? 안녕 😀', 'Europe/Berlin', 'en', 'default', NULL, '{}', false, 0, NULL);
INSERT INTO tercet.session VALUES ('01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '2026-12-29 18:06:55.999+00', '2026-12-29 18:06:58.003+00', NULL, 6, 101, 101, '{}', '', 'local', NULL, 'Remember my bike', 'UTC', 'en-US', 'default', NULL, '{}', false, 0, NULL);
INSERT INTO tercet.spend VALUES ('01a2c2fb-deef-724f-8808-1e640cd525f0', '2026-12-29 18:06:56.101+00', '01a2c2fb-de01-7371-86bb-66f91abc3d24', 375, 8, 0, 0, 0, false, NULL, '', 'local', 'default', 'intent', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-df7d-75ee-8e04-a23f4703df83', '2026-12-29 18:06:56.277+00', '01a2c2fb-de01-7371-86bb-66f91abc3d24', 1468, 20, 0, 0, 0, false, NULL, '', 'local', 'default', 'execution', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e076-7141-b9a7-c07431dcc799', '2026-12-29 18:06:56.61+00', '01a2c2fb-de01-7371-86bb-66f91abc3d24', 221, 2, 0, 0, 0, false, NULL, '', 'local', 'default', 'organization', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e0df-72e9-8882-96f04a052da8', '2026-12-29 18:06:56.714+00', '01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', 498, 8, 0, 0, 0, false, NULL, '', 'local', 'default', 'intent', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e110-74e1-aa39-932979e3663d', '2026-12-29 18:06:56.754+00', '01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', 1592, 15, 0, 0, 0, false, NULL, '', 'local', 'default', 'execution', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e211-73a9-a8d3-2e4afd17b82e', '2026-12-29 18:06:57.007+00', '01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', 307, 2, 0, 0, 0, false, NULL, '', 'local', 'default', 'organization', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e28e-76cc-816b-7fe56db1f153', '2026-12-29 18:06:57.145+00', '01a2c2fb-e260-702a-8b97-cbfa618e5a4e', 581, 8, 0, 0, 0, false, NULL, '', 'local', 'default', 'intent', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e2bb-72a6-99fd-e61abbf86dc7', '2026-12-29 18:06:57.17+00', '01a2c2fb-e260-702a-8b97-cbfa618e5a4e', 1679, 17, 0, 0, 0, false, NULL, '', 'local', 'default', 'execution', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e34e-7764-8604-4f0f21e7e899', '2026-12-29 18:06:57.346+00', '01a2c2fb-e31e-74b3-9dd0-b89653c87e19', 376, 8, 0, 0, 0, false, NULL, '', 'local', 'clerk', 'intent', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e36b-768b-8356-423badf42266', '2026-12-29 18:06:57.362+00', '01a2c2fb-e31e-74b3-9dd0-b89653c87e19', 1409, 15, 0, 0, 0, false, NULL, '', 'local', 'clerk', 'execution', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e3aa-739a-8a8f-24a13dd1b998', '2026-12-29 18:06:57.44+00', '01a2c2fb-e31e-74b3-9dd0-b89653c87e19', 220, 2, 0, 0, 0, false, NULL, '', 'local', 'clerk', 'organization', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e3fe-764b-9794-7557e21ef32a', '2026-12-29 18:06:57.505+00', '01a2c2fb-e260-702a-8b97-cbfa618e5a4e', 408, 2, 0, 0, 0, false, NULL, '', 'local', 'default', 'organization', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e485-74ab-a718-597788193897', '2026-12-29 18:06:57.65+00', '01a2c2fb-e460-755b-a588-265300cac593', 698, 8, 0, 0, 0, false, NULL, '', 'local', 'default', 'intent', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e4a0-73a3-aa07-f19a433d9c47', '2026-12-29 18:06:57.675+00', '01a2c2fb-e460-755b-a588-265300cac593', 1799, 15, 0, 0, 0, false, NULL, '', 'local', 'default', 'execution', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e506-718e-93f5-cca5b3c254c5', '2026-12-29 18:06:57.782+00', '01a2c2fb-e460-755b-a588-265300cac593', 1937, 2, 0, 0, 0, false, NULL, '', 'local', 'default', 'execution', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e50e-74be-8a09-6c5542674fe7', '2026-12-29 18:06:57.8+00', '01a2c2fb-e460-755b-a588-265300cac593', 550, 2, 0, 0, 0, false, NULL, '', 'local', 'default', 'organization', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e576-7535-8387-552b7a6ea961', '2026-12-29 18:06:57.885+00', '01a2c2fb-e542-7184-83cf-c74f44901db4', 853, 4, 0, 0, 0, false, NULL, '', 'local', 'default', 'intent', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e5fb-72bf-b953-52221246e83f', '2026-12-29 18:06:58.037+00', '01a2c2fb-e5d4-73a6-9176-3d52a9992608', 853, 4, 0, 0, 0, false, NULL, '', 'local', 'default', 'intent', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e7fd-73ac-89b4-e29b6f4f7b44', '2026-12-29 18:06:58.517+00', '01a2c2fb-e789-7726-8440-2080f87f8b42', 1165, 9, 0, 0, 0, false, NULL, '', 'local', 'default', 'intent', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e849-7636-87c2-d7905f5885d3', '2026-12-29 18:06:58.613+00', '01a2c2fb-e808-703a-ac37-8231bc779be5', 1216, 8, 0, 0, 0, false, NULL, '', 'local', 'default', 'intent', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e85e-76fe-98fe-97ce80e8ee16', '2026-12-29 18:06:58.646+00', '01a2c2fb-e808-703a-ac37-8231bc779be5', 2309, 12, 0, 0, 0, false, NULL, '', 'local', 'default', 'execution', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e89f-7292-a85a-c3a6b33c2a9f', '2026-12-29 18:06:58.709+00', '01a2c2fb-e808-703a-ac37-8231bc779be5', 1160, 2, 0, 0, 0, false, NULL, '', 'local', 'default', 'organization', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e8e7-730c-b1dc-97f3c0bf3a17', '2026-12-29 18:06:58.784+00', '01a2c2fb-e8bc-75d8-b923-7fac808cbacb', 1420, 8, 0, 0, 0, false, NULL, '', 'local', 'default', 'intent', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-e908-75ef-a5fe-bee5c96df2a8', '2026-12-29 18:06:58.801+00', '01a2c2fb-e8bc-75d8-b923-7fac808cbacb', 2648, 32, 0, 0, 0, false, NULL, '', 'local', 'default', 'execution', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-ea07-7255-b750-dc06e7bd50ea', '2026-12-29 18:06:59.063+00', '01a2c2fb-e8bc-75d8-b923-7fac808cbacb', 1354, 2, 0, 0, 0, false, NULL, '', 'local', 'default', 'organization', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-ea3f-7147-8cea-cfe8f914aa0c', '2026-12-29 18:06:59.129+00', '01a2c2fb-ea24-7086-8798-603721d0405c', 1629, 8, 0, 0, 0, false, NULL, '', 'local', 'default', 'intent', 'scripted', 'succeeded');
INSERT INTO tercet.spend VALUES ('01a2c2fb-ea56-7159-afaf-f3b4552f3af5', '2026-12-29 18:06:59.139+00', '01a2c2fb-ea24-7086-8798-603721d0405c', 2858, 25, 0, 0, 0, false, NULL, '', 'local', 'default', 'execution', 'scripted', 'succeeded');
INSERT INTO tercet.standing_approval VALUES ('01a2c2fb-e189-7405-8a94-54a9eab92ba3', '2026-12-29 18:06:56.893441+00', NULL, NULL, 1, 100, 20, '', 'local', 'refund');
INSERT INTO tercet.tenant_spend VALUES ('2026-12-29', 31831, 0, '');
INSERT INTO tercet.todo VALUES ('01a2c2fb-de01-7371-86bb-66f91abc3d24', 0, 'Do what was asked', 'COMPLETED');
INSERT INTO tercet.todo VALUES ('01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', 0, 'Do what was asked', 'COMPLETED');
INSERT INTO tercet.todo VALUES ('01a2c2fb-e31e-74b3-9dd0-b89653c87e19', 0, 'Do what was asked', 'COMPLETED');
INSERT INTO tercet.todo VALUES ('01a2c2fb-e260-702a-8b97-cbfa618e5a4e', 0, 'Do what was asked', 'COMPLETED');
INSERT INTO tercet.todo VALUES ('01a2c2fb-e460-755b-a588-265300cac593', 0, 'Do what was asked', 'UNCONFIRMED');
INSERT INTO tercet.todo VALUES ('01a2c2fb-e808-703a-ac37-8231bc779be5', 0, 'Do what was asked', 'COMPLETED');
INSERT INTO tercet.todo VALUES ('01a2c2fb-e8bc-75d8-b923-7fac808cbacb', 0, 'Do what was asked', 'COMPLETED');
INSERT INTO tercet.todo VALUES ('01a2c2fb-ea24-7086-8798-603721d0405c', 0, 'Do what was asked', 'PENDING');
INSERT INTO tercet.tool_call VALUES ('01a2c2fb-df7e-7692-be72-8d71f9e0d6bb', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-de01-7371-86bb-66f91abc3d24', '01a2c2fb-dfeb-71c6-a944-302bbf36410c', NULL, '2026-12-29 18:06:56.496+00', '2026-12-29 18:06:56.592+00', 1, 0, 0, false, false, 'remember', 'database', 'SUCCEEDED', '{"fact":"The user rides a tandem."}', NULL, NULL, '{"type":"json_card.v1","version":"v1","data":{"remembered":"The user rides a tandem.","id":"ad69a5c1"},"actions":[],"text":"Remembered: The user rides a tandem."}', NULL, '{}', NULL, NULL, false, NULL, NULL, NULL, NULL);
INSERT INTO tercet.tool_call VALUES ('01a2c2fb-e110-74e1-aa39-9b43d948d7fa', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e0ac-765f-8b2c-c2996b7da97b', '01a2c2fb-e131-73de-838f-b148ecec60e1', '01a2c2fb-e139-7166-aa89-c1a7c911373d', '2026-12-29 18:06:56.941+00', '2026-12-29 18:06:56.96+00', 2, 0, 0, false, true, 'refund', 'external', 'SUCCEEDED', '{"cents":10}', NULL, NULL, '{"type":"json_card.v1","version":"v1","data":{"cents":10},"actions":[],"text":"{\"cents\":10}"}', NULL, '{}', NULL, '{"standing":true,"amount":10}', false, NULL, NULL, NULL, NULL);
INSERT INTO tercet.tool_call VALUES ('01a2c2fb-e36b-768b-8356-49e2b229295f', '01a2c2fb-e31e-74b3-9dd0-b16535a86b9b', '01a2c2fb-e31e-74b3-9dd0-b89653c87e19', '01a2c2fb-e376-7720-acd9-06ebcfa97ee9', NULL, '2026-12-29 18:06:57.422+00', '2026-12-29 18:06:57.433+00', 1, 0, 0, false, false, 'refund', 'external', 'SUCCEEDED', '{"cents":20}', NULL, NULL, '{"type":"json_card.v1","version":"v1","data":{"cents":20},"actions":[],"text":"{\"cents\":20}"}', NULL, '{}', NULL, '{"standing":true,"amount":20}', false, '01a2c2fb-e189-7405-8a94-54a9eab92ba3', NULL, NULL, NULL);
INSERT INTO tercet.tool_call VALUES ('01a2c2fb-e2bb-72a6-99fd-eed80392c6aa', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e260-702a-8b97-cbfa618e5a4e', '01a2c2fb-e2f9-73f3-bc58-7ec38d98d936', NULL, '2026-12-29 18:06:57.321+00', '2026-12-29 18:06:57.488+00', 3, 0, 0, false, false, 'ask_clerk', 'agent', 'SUCCEEDED', '{"task":"Refund 20"}', NULL, '{"status":"SUCCEEDED","card":{"type":"agent_result_card.v1","version":"v1","data":{"agent":"clerk","answer":"Done.","changes":[{"tool":"refund","args":{"cents":20},"status":"SUCCEEDED","result":"{\"cents\":20}"}]},"actions":[],"text":"Done."}}', '{"type":"agent_result_card.v1","version":"v1","data":{"agent":"clerk","answer":"Done.","changes":[{"tool":"refund","args":{"cents":20},"status":"SUCCEEDED","result":"{\"cents\":20}"}]},"actions":[],"text":"Done."}', NULL, '{}', NULL, NULL, false, NULL, NULL, NULL, NULL);
INSERT INTO tercet.tool_call VALUES ('01a2c2fb-e4df-7017-b114-42b00b28311b', '01a2c2fb-e4a8-72ac-bfa9-cd9315ee83b3', '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', '01a2c2fb-e4df-7017-b114-47e8254d8161', '01a2c2fb-e4df-7017-b114-498fb8701489', NULL, NULL, 1, 0, 0, false, true, 'refund', 'external', 'PENDING', '{"cents":500}', NULL, NULL, NULL, NULL, '{}', NULL, '{"approvers":{"roles":["manager"],"users":[]},"editable":[]}', false, NULL, NULL, NULL, NULL);
INSERT INTO tercet.tool_call VALUES ('01a2c2fb-e4a1-73d8-8f66-96d2fb986ead', '01a2c2fb-ddf2-761f-9a62-1e60b35d52f4', '01a2c2fb-e460-755b-a588-265300cac593', '01a2c2fb-e4a5-74bf-aec4-717aa2b17b4e', NULL, '2026-12-29 18:06:57.767+00', '2026-12-29 18:06:57.767+00', 4, 0, 0, false, true, 'refund', 'external', 'DEFERRED', '{"cents":500}', NULL, NULL, '{"type":"task_card.v1","version":"v1","data":{"note":"Not done yet. It waits for the approval of someone with the role manager, and the user will be told the outcome. Tell them so, and do not call it again.","taskId":"01a2c2fb-e4d0-719f-88e9-fc933196f1a8","approvalId":"01a2c2fb-e4df-7017-b114-498fb8701489","expiresAt":"2126-12-05T18:06:57.703Z"},"actions":[],"text":"{\"cents\":500}\nIt waits for the approval of someone with the role manager."}', NULL, '{}', NULL, '{"approvers":{"roles":["manager"],"users":[]},"editable":[]}', false, NULL, '01a2c2fb-e4d0-719f-88e9-fc933196f1a8', NULL, NULL);
INSERT INTO tercet.tool_call VALUES ('01a2c2fb-e85e-76fe-98fe-9f8bfb8315ca', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-e808-703a-ac37-8231bc779be5', '01a2c2fb-e868-700b-b481-2e7e40fb9be6', NULL, '2026-12-29 18:06:58.665+00', '2026-12-29 18:06:58.675+00', 2, 0, 0, false, false, 'export_report', 'read', 'SUCCEEDED', '{}', NULL, NULL, '{"type":"stored_result_card.v1","version":"v1","data":{"resultId":"01a2c2fb-e85e-76fe-98fe-9f8bfb8315ca","size":4800,"state":"STORED","note":"This is only the beginning of a result of 4800 bytes. Call read_tool_result to read on, or to search it.","beginning":"One line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the "},"actions":[],"text":"One line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line… (This is only the beginning of a result of 4800 bytes.)"}', '{"blobId":"01a2c2fb-e878-7419-996d-f321efbc993f","storageBucket":"disk","storagePath":"results/01a2c2fb-e878-7419-996d-f321efbc993f","payloadSha256":"a9aefbde745443b4f8d2e1a16aada8055d526bcb13fcb9ee0f84fb75950d2fff","size":4800,"mimeType":"text/plain; charset=utf-8"}', '{}', NULL, NULL, false, NULL, NULL, NULL, NULL);
INSERT INTO tercet.tool_call VALUES ('01a2c2fb-e908-75ef-a5fe-c430ca16cdec', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-e8bc-75d8-b923-7fac808cbacb', '01a2c2fb-e91b-720e-9188-583ec7d1445f', '01a2c2fb-e98a-76a9-9997-83fd2a361184', '2026-12-29 18:06:59.003+00', '2026-12-29 18:06:59.043+00', 3, 0, 0, false, true, 'create_calendar_event', 'database', 'SUCCEEDED', '{"title":"Standup","start":"2027-01-04T09:00","recurrence":"FREQ=WEEKLY;COUNT=2"}', NULL, NULL, '{"type":"calendar_card.v1","version":"v1","data":{"id":"01a2c2fb-e9d8-7687-914a-e257e246b0b2","seriesId":"01a2c2fb-e9d8-7687-914a-e257e246b0b2","title":"Standup","startAt":"2027-01-04T08:00:00.000Z","endAt":"2027-01-04T09:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":"FREQ=WEEKLY;COUNT=2","localStart":"2027-01-04T09:00:00+01:00","localEnd":"2027-01-04T10:00:00+01:00","change":"create","state":"done"},"actions":[{"key":"undo","label":"Undo"},{"key":"ics","label":"Download (.ics)","url":"http://127.0.0.1:42259/v1/calendar/events/01a2c2fb-e9d8-7687-914a-e257e246b0b2.ics"}],"text":"Created (the whole series): Standup · Mon, Jan 4, 2027, 9:00 – 10:00 AM (Europe/Berlin, UTC+01:00) · every week on Monday for 2 times"}', NULL, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL);
INSERT INTO tercet.tool_call VALUES ('01a2c2fb-ea57-75a1-908d-dd334d1fa3b2', '01a2c2fb-e77a-7594-b1b4-30b6347a1411', '01a2c2fb-ea24-7086-8798-603721d0405c', '01a2c2fb-ea58-70f7-8dd9-59a5a139a9db', '01a2c2fb-ea60-7063-a7b3-f3d1a532f481', NULL, NULL, 4, 0, 0, false, true, 'create_calendar_event', 'database', 'PENDING', '{"title":"Lunch with Bo","start":"2027-01-15T12:00"}', NULL, NULL, NULL, NULL, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL);
INSERT INTO tercet.url_key VALUES ('\xd98be3c7d1ba1276dc092b86922a01b6ec3231ddae714d362eb518360305cd13');
INSERT INTO tercet.user_spend VALUES ('2026-12-29', 3, 0, 2005, 25, 0, 0, 0, '', 'local', 'clerk', 'scripted');
INSERT INTO tercet.user_spend VALUES ('2026-12-29', 24, 0, 29578, 223, 0, 0, 0, '', 'local', 'default', 'scripted');
SELECT pg_catalog.setval('tercet.migration_id_seq', 14, true);
ALTER TABLE ONLY tercet.migration
    ADD CONSTRAINT "PK_3043fc6b8af7c99b8b98830094f" PRIMARY KEY (id);
ALTER TABLE ONLY tercet.agent_host
    ADD CONSTRAINT agent_host_pkey PRIMARY KEY (agent, "processId");
ALTER TABLE ONLY tercet.approval
    ADD CONSTRAINT approval_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.approval
    ADD CONSTRAINT "approval_runId_position_key" UNIQUE ("runId", "position");
ALTER TABLE ONLY tercet.attachment
    ADD CONSTRAINT attachment_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.blob
    ADD CONSTRAINT blob_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.calendar_event
    ADD CONSTRAINT calendar_event_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.callback
    ADD CONSTRAINT callback_pkey PRIMARY KEY ("runId");
ALTER TABLE ONLY tercet.callback
    ADD CONSTRAINT callback_token_key UNIQUE (token);
ALTER TABLE ONLY tercet.collection
    ADD CONSTRAINT collection_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.document
    ADD CONSTRAINT "document_collectionId_key_key" UNIQUE ("collectionId", key);
ALTER TABLE ONLY tercet.document
    ADD CONSTRAINT document_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.document_version
    ADD CONSTRAINT document_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.embedding
    ADD CONSTRAINT embedding_pkey PRIMARY KEY ("passageId");
ALTER TABLE ONLY tercet.embedding_signs
    ADD CONSTRAINT embedding_signs_pkey PRIMARY KEY ("passageId");
ALTER TABLE ONLY tercet.erased_user
    ADD CONSTRAINT erased_user_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY tercet.event_pack
    ADD CONSTRAINT event_pack_pkey PRIMARY KEY ("sessionId", "lastSeq");
ALTER TABLE ONLY tercet.event
    ADD CONSTRAINT event_pkey PRIMARY KEY ("sessionId", seq);
ALTER TABLE ONLY tercet.mcp_client
    ADD CONSTRAINT mcp_client_pkey PRIMARY KEY (server, issuer, "redirectUri", scope);
ALTER TABLE ONLY tercet.mcp_grant
    ADD CONSTRAINT mcp_grant_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.mcp_grant
    ADD CONSTRAINT "mcp_grant_tenantId_userId_server_key" UNIQUE ("tenantId", "userId", server);
ALTER TABLE ONLY tercet.mcp_sign_in
    ADD CONSTRAINT mcp_sign_in_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.mcp_sign_in
    ADD CONSTRAINT mcp_sign_in_state_key UNIQUE (state);
ALTER TABLE ONLY tercet.memory
    ADD CONSTRAINT memory_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.message
    ADD CONSTRAINT message_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.message
    ADD CONSTRAINT "message_sessionId_turn_position_key" UNIQUE ("sessionId", turn, "position");
ALTER TABLE ONLY tercet.model_call
    ADD CONSTRAINT model_call_pkey PRIMARY KEY ("runId", "position");
ALTER TABLE ONLY tercet.new_spend
    ADD CONSTRAINT new_spend_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.passage
    ADD CONSTRAINT passage_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.passage
    ADD CONSTRAINT "passage_versionId_position_key" UNIQUE ("versionId", "position");
ALTER TABLE ONLY tercet.posting
    ADD CONSTRAINT posting_pkey PRIMARY KEY (term, "passageId") INCLUDE (count, length);
ALTER TABLE ONLY tercet.rate_limit
    ADD CONSTRAINT rate_limit_pkey PRIMARY KEY ("tenantId", "userId");
ALTER TABLE ONLY tercet.rate_window
    ADD CONSTRAINT rate_window_pkey PRIMARY KEY ("tenantId", "userId", kind);
ALTER TABLE ONLY tercet.run
    ADD CONSTRAINT run_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.run
    ADD CONSTRAINT "run_sessionId_turn_key" UNIQUE ("sessionId", turn);
ALTER TABLE ONLY tercet.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.schedule
    ADD CONSTRAINT "schedule_tenantId_userId_requestId_key" UNIQUE ("tenantId", "userId", "requestId");
ALTER TABLE ONLY tercet.session
    ADD CONSTRAINT session_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.spend
    ADD CONSTRAINT spend_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.standing_approval
    ADD CONSTRAINT standing_approval_id_key UNIQUE (id);
ALTER TABLE ONLY tercet.standing_approval
    ADD CONSTRAINT standing_approval_pkey PRIMARY KEY ("tenantId", "userId", "toolName");
ALTER TABLE ONLY tercet.summary
    ADD CONSTRAINT summary_pkey PRIMARY KEY ("sessionId");
ALTER TABLE ONLY tercet.tenant_spend
    ADD CONSTRAINT tenant_spend_pkey PRIMARY KEY ("tenantId", day);
ALTER TABLE ONLY tercet.todo
    ADD CONSTRAINT todo_pkey PRIMARY KEY ("runId", "position");
ALTER TABLE ONLY tercet.tool_call
    ADD CONSTRAINT tool_call_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.tool_call
    ADD CONSTRAINT "tool_call_sessionId_turn_position_key" UNIQUE ("sessionId", turn, "position");
ALTER TABLE ONLY tercet.user_spend
    ADD CONSTRAINT user_spend_pkey PRIMARY KEY ("tenantId", "userId", day, agent, model);
CREATE INDEX approval_by_others ON tercet.approval USING btree ("tenantId", status, id) WHERE ((rule -> 'approvers'::text) IS NOT NULL);
CREATE INDEX approval_pending ON tercet.approval USING btree ("tenantId", "userId", id) WHERE (status = 'PENDING'::text);
CREATE INDEX attachment_of_user ON tercet.attachment USING btree ("tenantId", "userId");
CREATE INDEX audit_of_other_actor ON tercet.audit USING btree ("actorTenantId", actor) WHERE ((actor <> "userId") OR ("actorTenantId" <> "tenantId"));
CREATE INDEX audit_of_tenant ON tercet.audit USING btree ("tenantId", id);
CREATE INDEX audit_of_user ON tercet.audit USING btree ("tenantId", "userId");
CREATE INDEX blob_of_session ON tercet.blob USING btree ("sessionId") WHERE ("sessionId" IS NOT NULL);
CREATE INDEX blob_to_erase ON tercet.blob USING btree ("eraseAt") WHERE ("sessionId" IS NULL);
CREATE INDEX calendar_event_by_owner ON tercet.calendar_event USING btree ("tenantId", "userId", "startAt");
CREATE INDEX collection_due ON tercet.collection USING btree ("dueAt") WHERE ("dueAt" IS NOT NULL);
CREATE INDEX document_in_order ON tercet.document USING btree ("collectionId", id);
CREATE INDEX event_pack_by_age ON tercet.event_pack USING btree (at);
CREATE INDEX mcp_sign_in_by_expiry ON tercet.mcp_sign_in USING btree ("expiresAt");
CREATE INDEX mcp_sign_in_of_user ON tercet.mcp_sign_in USING btree ("tenantId", "userId", server);
CREATE INDEX memory_of_user ON tercet.memory USING btree ("tenantId", "userId", id);
CREATE INDEX new_spend_of_tenant ON tercet.new_spend USING btree ("tenantId");
CREATE INDEX outbox_by_receiver ON tercet.outbox USING btree (receiver, "dueAt");
CREATE INDEX outbox_due ON tercet.outbox USING btree ("dueAt");
CREATE INDEX outbox_failed ON tercet.outbox USING btree (id) WHERE (error IS NOT NULL);
CREATE INDEX passage_by_model ON tercet.passage USING btree ("collectionId", "embeddedWith");
CREATE INDEX passage_to_index ON tercet.passage USING btree ("collectionId", "versionId", "position") WHERE (length IS NULL);
CREATE INDEX run_at_work ON tercet.run USING btree ("queuedAt") WHERE (status = ANY (ARRAY['QUEUED'::text, 'RUNNING'::text]));
CREATE UNIQUE INDEX run_by_parent_call ON tercet.run USING btree ("parentCallId") WHERE ("parentCallId" IS NOT NULL);
CREATE UNIQUE INDEX run_by_request ON tercet.run USING btree ("tenantId", "userId", "requestId") WHERE ("requestId" IS NOT NULL);
CREATE INDEX run_failed ON tercet.run USING btree (id) WHERE (status = 'FAILED'::text);
CREATE INDEX run_hidden ON tercet.run USING btree ("sessionId", turn) WHERE ("replacedBy" IS NOT NULL);
CREATE INDEX run_open_task ON tercet.run USING btree ("tenantId", "userId", id) WHERE ((trigger = 'TASK'::text) AND ("parentId" IS NOT NULL) AND ("finishedAt" IS NULL));
CREATE INDEX run_paused ON tercet.run USING btree ("pauseEndsAt") WHERE ("pauseEndsAt" IS NOT NULL);
CREATE INDEX run_rated ON tercet.run USING btree (rating, id) WHERE (rating IS NOT NULL);
CREATE INDEX schedule_due ON tercet.schedule USING btree ("dueAt") WHERE ("dueAt" IS NOT NULL);
CREATE INDEX schedule_of_session ON tercet.schedule USING btree ("sessionId");
CREATE INDEX session_by_oldest_event ON tercet.session USING btree ("oldestEventAt") WHERE ("oldestEventAt" IS NOT NULL);
CREATE INDEX session_by_owner ON tercet.session USING btree ("tenantId", "userId", "updatedAt", id);
CREATE INDEX session_by_parent ON tercet.session USING btree ("parentId") WHERE ("parentId" IS NOT NULL);
CREATE INDEX signs_in_space ON tercet.embedding_signs USING btree (space);
CREATE INDEX spend_by_time ON tercet.spend USING btree (at);
CREATE INDEX spend_of_user ON tercet.spend USING btree ("tenantId", "userId");
CREATE INDEX tool_call_unknown ON tercet.tool_call USING btree (id) WHERE (status = 'OUTCOME_UNKNOWN'::text);
CREATE INDEX user_spend_by_day ON tercet.user_spend USING btree (day);
CREATE INDEX version_by_state ON tercet.document_version USING btree ("collectionId", state, id);
CREATE INDEX version_of_document ON tercet.document_version USING btree ("documentId");
ALTER TABLE ONLY tercet.approval
    ADD CONSTRAINT "approval_runId_fkey" FOREIGN KEY ("runId") REFERENCES tercet.run(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.attachment
    ADD CONSTRAINT attachment_id_fkey FOREIGN KEY (id) REFERENCES tercet.blob(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.blob
    ADD CONSTRAINT "blob_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES tercet.session(id) ON DELETE SET NULL;
ALTER TABLE ONLY tercet.callback
    ADD CONSTRAINT "callback_runId_fkey" FOREIGN KEY ("runId") REFERENCES tercet.run(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.document
    ADD CONSTRAINT "document_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES tercet.collection(id);
ALTER TABLE ONLY tercet.document_version
    ADD CONSTRAINT "document_version_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES tercet.collection(id);
ALTER TABLE ONLY tercet.embedding
    ADD CONSTRAINT "embedding_passageId_fkey" FOREIGN KEY ("passageId") REFERENCES tercet.passage(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.embedding_signs
    ADD CONSTRAINT "embedding_signs_passageId_fkey" FOREIGN KEY ("passageId") REFERENCES tercet.passage(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.event_pack
    ADD CONSTRAINT "event_pack_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES tercet.session(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.event
    ADD CONSTRAINT "event_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES tercet.session(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.message
    ADD CONSTRAINT "message_sessionId_turn_fkey" FOREIGN KEY ("sessionId", turn) REFERENCES tercet.run("sessionId", turn) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.model_call
    ADD CONSTRAINT "model_call_runId_fkey" FOREIGN KEY ("runId") REFERENCES tercet.run(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.passage
    ADD CONSTRAINT "passage_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES tercet.document_version(id);
ALTER TABLE ONLY tercet.run
    ADD CONSTRAINT "run_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES tercet.session(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.schedule
    ADD CONSTRAINT "schedule_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES tercet.session(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.session
    ADD CONSTRAINT "session_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES tercet.session(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.summary
    ADD CONSTRAINT "summary_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES tercet.session(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.todo
    ADD CONSTRAINT "todo_runId_fkey" FOREIGN KEY ("runId") REFERENCES tercet.run(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.tool_call
    ADD CONSTRAINT "tool_call_sessionId_turn_fkey" FOREIGN KEY ("sessionId", turn) REFERENCES tercet.run("sessionId", turn) ON DELETE CASCADE;
