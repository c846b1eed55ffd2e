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
    decider json
);
CREATE TABLE tercet.attachment (
    id uuid NOT NULL,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL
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
    erasing boolean DEFAULT false NOT NULL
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
CREATE TABLE tercet.event (
    "sessionId" uuid NOT NULL,
    "runId" uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    seq integer NOT NULL,
    body json NOT NULL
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
    replay json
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
    model text NOT NULL
);
CREATE UNLOGGED TABLE tercet.rate_limit (
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    "windowEndsAt" timestamp with time zone NOT NULL,
    runs integer NOT NULL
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
    error json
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
    locale text NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE tercet.summary (
    "sessionId" uuid NOT NULL,
    through integer NOT NULL,
    text text NOT NULL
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
    "pressEndsAt" timestamp with time zone
);
CREATE TABLE tercet.url_key (
    secret bytea NOT NULL
);
ALTER TABLE ONLY tercet.migration ALTER COLUMN id SET DEFAULT nextval('tercet.migration_id_seq'::regclass);
INSERT INTO tercet.approval VALUES ('01a2ad08-c7cb-7618-a2cd-a83d91b6bf84', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '01a2ad08-c746-770a-a2e0-a5853b7ec2d7', '2026-12-25 11:49:23.531+00', '2126-12-01 11:49:23.531+00', '2026-12-25 11:49:23.563+00', 0, 1, 'APPROVED', '', 'local', '{"type":"calendar_card.v1","version":"v1","data":{"id":null,"seriesId":null,"title":"Standup","startAt":"2027-01-04T08:00:00.000Z","endAt":"2027-01-04T09:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":"FREQ=WEEKLY;COUNT=2","localStart":"2027-01-04T09:00:00+01:00","localEnd":"2027-01-04T10:00:00+01:00","change":"create","state":"proposed"},"actions":[],"text":"Create (the whole series): Standup · Mon, Jan 4, 2027, 9:00 – 10:00 AM (Europe/Berlin, UTC+01:00) · every week on Monday for 2 times"}', '{"properties":{"title":{"type":"string","minLength":1,"maxLength":300},"start":{"type":"string","maxLength":60,"description":"ISO 8601 wall time such as 2027-01-15T15:00, with no offset unless the user gave one. A date alone if all day."},"end":{"type":"string","maxLength":60,"description":"Like start. For an all-day event, its last day."},"timeZone":{"type":"string","maxLength":100,"description":"An IANA name such as Europe/Berlin. Only if the user names a zone or a place."},"allDay":{"type":"boolean"},"location":{"type":"string","maxLength":300},"description":{"type":"string","maxLength":4000},"recurrence":{"type":"string","maxLength":300,"description":"An RFC 5545 RRULE, daily or slower, such as FREQ=WEEKLY;BYDAY=MO;COUNT=10."}},"type":"object","required":["title","start"],"additionalProperties":false}', NULL, NULL, '{"userId":"local","admin":true,"attributes":{}}');
INSERT INTO tercet.approval VALUES ('01a2ad08-c889-737f-a288-0518f50af8f1', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '01a2ad08-c881-76f9-b5bb-d28a13cd2205', '2026-12-25 11:49:23.721+00', '2126-12-01 11:49:23.721+00', NULL, 0, 1, 'PENDING', '', 'local', '{"type":"calendar_card.v1","version":"v1","data":{"id":null,"seriesId":null,"title":"Lunch with Bo","startAt":"2027-01-15T11:00:00.000Z","endAt":"2027-01-15T12:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":null,"localStart":"2027-01-15T12:00:00+01:00","localEnd":"2027-01-15T13:00:00+01:00","change":"create","state":"proposed"},"actions":[],"text":"Create: Lunch with Bo · Fri, Jan 15, 2027, 12:00 – 1:00 PM (Europe/Berlin, UTC+01:00)"}', '{"properties":{"title":{"type":"string","minLength":1,"maxLength":300},"start":{"type":"string","maxLength":60,"description":"ISO 8601 wall time such as 2027-01-15T15:00, with no offset unless the user gave one. A date alone if all day."},"end":{"type":"string","maxLength":60,"description":"Like start. For an all-day event, its last day."},"timeZone":{"type":"string","maxLength":100,"description":"An IANA name such as Europe/Berlin. Only if the user names a zone or a place."},"allDay":{"type":"boolean"},"location":{"type":"string","maxLength":300},"description":{"type":"string","maxLength":4000},"recurrence":{"type":"string","maxLength":300,"description":"An RFC 5545 RRULE, daily or slower, such as FREQ=WEEKLY;BYDAY=MO;COUNT=10."}},"type":"object","required":["title","start"],"additionalProperties":false}', NULL, NULL, NULL);
INSERT INTO tercet.attachment VALUES ('01a2ad08-c5b3-76a1-844e-23c1d4f98f15', '', 'local');
INSERT INTO tercet.blob VALUES ('01a2ad08-c5b3-76a1-844e-23c1d4f98f15', 'disk', 'attachments/01a2ad08-c5b3-76a1-844e-23c1d4f98f15', 'image/jpeg', 616, '46e652d91b5809624089120b19882b5c559c6c3886ac2c17564f51fdb9c1a301', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '-infinity', false);
INSERT INTO tercet.blob VALUES ('01a2ad08-c6d2-7703-bfbf-ca8ad402360f', 'disk', 'results/01a2ad08-c6d2-7703-bfbf-ca8ad402360f', 'text/plain; charset=utf-8', 4800, 'a9aefbde745443b4f8d2e1a16aada8055d526bcb13fcb9ee0f84fb75950d2fff', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '-infinity', false);
INSERT INTO tercet.calendar_event VALUES ('01a2ad08-c80c-7313-a6f7-84fd4bd6c664', '', 'local', 'Standup', '2027-01-04 08:00:00+00', '2027-01-04 09:00:00+00', 'Europe/Berlin', false, NULL, NULL, '{"rule": "FREQ=WEEKLY;COUNT=2", "lastDate": "2027-01-11", "exceptions": {}}', '[{"before": null, "toolCallId": "01a2ad08-c746-770a-a2e0-a5853b7ec2d7"}]', '2026-12-25 11:49:23.597+00', NULL);
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.09+00', 1, '{"type":"CUSTOM","name":"RunQueued","value":{"messageId":"01a2ad08-c612-708f-9f2b-650363a16dc4","requestId":"my2xh0i8-zb867fqq4y-cxlg5ufyqn"}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.168+00', 2, '{"type":"CUSTOM","name":"RunQueued","value":{"messageId":"01a2ad08-c660-77a1-8d30-21d07d092a6b","requestId":"my2xh0kv-kunqkwgwgo-140hfjeopjc"}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.196+00', 3, '{"type":"RUN_STARTED","threadId":"01a2ad08-c5fd-7765-b3d3-378e4ab24d33","runId":"01a2ad08-c613-72cd-a2e6-9c611ead305f","protocolVersion":"1.0"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.196+00', 4, '{"type":"STEP_STARTED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.212+00', 5, '{"type":"TEXT_MESSAGE_START","messageId":"01a2ad08-c687-74c2-aa8a-1d8671d08d13","role":"assistant"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.212+00', 6, '{"type":"TEXT_MESSAGE_CONTENT","messageId":"01a2ad08-c687-74c2-aa8a-1d8671d08d13","delta":"You said: What is this? 안녕 😀"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.212+00', 7, '{"type":"TEXT_MESSAGE_END","messageId":"01a2ad08-c687-74c2-aa8a-1d8671d08d13"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.212+00', 8, '{"type":"STEP_FINISHED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.212+00', 9, '{"type":"STEP_STARTED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.212+00', 10, '{"type":"STEP_FINISHED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.212+00', 11, '{"type":"STEP_STARTED","stepName":"organization"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.212+00', 12, '{"type":"STEP_FINISHED","stepName":"organization"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.212+00', 13, '{"type":"RUN_FINISHED","threadId":"01a2ad08-c5fd-7765-b3d3-378e4ab24d33","runId":"01a2ad08-c613-72cd-a2e6-9c611ead305f","outcome":{"type":"success"},"usage":[{"model":"scripted","inputTokens":1396,"outputTokens":9}]}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.271+00', 14, '{"type":"RUN_STARTED","threadId":"01a2ad08-c5fd-7765-b3d3-378e4ab24d33","runId":"01a2ad08-c660-77a1-8d30-249a80a67ae8","protocolVersion":"1.0"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.271+00', 15, '{"type":"STEP_STARTED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.271+00', 16, '{"type":"ACTIVITY_SNAPSHOT","messageId":"01a2ad08-c660-77a1-8d30-249a80a67ae8:todos","activityType":"todos","content":{"todos":[{"key":"1","title":"Do what was asked","status":"PENDING"}]}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.271+00', 17, '{"type":"STEP_FINISHED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.271+00', 18, '{"type":"STEP_STARTED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.271+00', 19, '{"type":"TOOL_CALL_START","toolCallId":"01a2ad08-c6c5-7548-a491-d88b91945881","toolCallName":"export_report","parentMessageId":"01a2ad08-c6c5-7548-a491-de21891b5506"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.271+00', 20, '{"type":"TOOL_CALL_ARGS","toolCallId":"01a2ad08-c6c5-7548-a491-d88b91945881","delta":"{}"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.271+00', 21, '{"type":"TOOL_CALL_END","toolCallId":"01a2ad08-c6c5-7548-a491-d88b91945881"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.277+00', 22, '{"type":"TOOL_CALL_RESULT","messageId":"01a2ad08-c6c5-7548-a491-d88b91945881:result","toolCallId":"01a2ad08-c6c5-7548-a491-d88b91945881","role":"tool","content":"{\"type\":\"stored_result_card.v1\",\"version\":\"v1\",\"data\":{\"resultId\":\"01a2ad08-c6c5-7548-a491-d88b91945881\",\"size\":4800,\"state\":\"STORING\",\"note\":\"This is only the beginning of a result of 4800 bytes.\",\"beginning\":\"One line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the \"},\"actions\":[],\"text\":\"One line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line… (This is only the beginning of a result of 4800 bytes.)\"}","metadata":{"status":"SUCCEEDED"}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.291+00', 23, '{"type":"CUSTOM","name":"CardUpdated","value":{"toolCallId":"01a2ad08-c6c5-7548-a491-d88b91945881","card":{"type":"stored_result_card.v1","version":"v1","data":{"resultId":"01a2ad08-c6c5-7548-a491-d88b91945881","size":4800,"state":"STORED","note":"This is only the beginning of a result of 4800 bytes. Call read_tool_result to read on, or to search it.","beginning":"One line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the "},"actions":[],"text":"One line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line… (This is only the beginning of a result of 4800 bytes.)"}}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.303+00', 24, '{"type":"ACTIVITY_SNAPSHOT","messageId":"01a2ad08-c660-77a1-8d30-249a80a67ae8:todos","activityType":"todos","content":{"todos":[{"key":"1","title":"Do what was asked","status":"COMPLETED"}]}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.303+00', 25, '{"type":"STEP_FINISHED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.303+00', 26, '{"type":"STEP_STARTED","stepName":"organization"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.303+00', 27, '{"type":"TEXT_MESSAGE_START","messageId":"01a2ad08-c6e7-739b-b263-1abc5cff4f75","role":"assistant"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.303+00', 28, '{"type":"TEXT_MESSAGE_CONTENT","messageId":"01a2ad08-c6e7-739b-b263-1abc5cff4f75","delta":"Done."}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.303+00', 29, '{"type":"TEXT_MESSAGE_END","messageId":"01a2ad08-c6e7-739b-b263-1abc5cff4f75"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.303+00', 30, '{"type":"STEP_FINISHED","stepName":"organization"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.303+00', 31, '{"type":"RUN_FINISHED","threadId":"01a2ad08-c5fd-7765-b3d3-378e4ab24d33","runId":"01a2ad08-c660-77a1-8d30-249a80a67ae8","outcome":{"type":"success"},"usage":[{"model":"scripted","inputTokens":1447,"outputTokens":8},{"model":"scripted","inputTokens":2393,"outputTokens":12},{"model":"scripted","inputTokens":1344,"outputTokens":2}]}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.325+00', 32, '{"type":"CUSTOM","name":"RunQueued","value":{"messageId":"01a2ad08-c6fd-701f-aa8d-80c3185a432a","requestId":"my2xh0qd-mep2fxzmfx-h2568ghga6"}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.374+00', 33, '{"type":"RUN_STARTED","threadId":"01a2ad08-c5fd-7765-b3d3-378e4ab24d33","runId":"01a2ad08-c6fd-701f-aa8d-8436a41d7ad4","protocolVersion":"1.0"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.374+00', 34, '{"type":"STEP_STARTED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.374+00', 35, '{"type":"ACTIVITY_SNAPSHOT","messageId":"01a2ad08-c6fd-701f-aa8d-8436a41d7ad4:todos","activityType":"todos","content":{"todos":[{"key":"1","title":"Do what was asked","status":"PENDING"}]}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.374+00', 36, '{"type":"STEP_FINISHED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.374+00', 37, '{"type":"STEP_STARTED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.435+00', 38, '{"type":"TOOL_CALL_START","toolCallId":"01a2ad08-c746-770a-a2e0-a5853b7ec2d7","toolCallName":"create_calendar_event","parentMessageId":"01a2ad08-c747-7637-b9cc-54238691d40b"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.435+00', 39, '{"type":"TOOL_CALL_ARGS","toolCallId":"01a2ad08-c746-770a-a2e0-a5853b7ec2d7","delta":"{\"title\":\"Standup\",\"start\":\"2027-01-04T09:00\",\"recurrence\":\"FREQ=WEEKLY;COUNT=2\"}"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.435+00', 40, '{"type":"TOOL_CALL_END","toolCallId":"01a2ad08-c746-770a-a2e0-a5853b7ec2d7"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.532+00', 41, '{"type":"STEP_FINISHED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.532+00', 42, '{"type":"RUN_FINISHED","threadId":"01a2ad08-c5fd-7765-b3d3-378e4ab24d33","runId":"01a2ad08-c6fd-701f-aa8d-8436a41d7ad4","outcome":{"type":"interrupt","interrupts":[{"id":"01a2ad08-c7cb-7618-a2cd-a83d91b6bf84","reason":"tool_call","toolCallId":"01a2ad08-c746-770a-a2e0-a5853b7ec2d7","message":"Create (the whole series): Standup · Mon, Jan 4, 2027, 9:00 – 10:00 AM (Europe/Berlin, UTC+01:00) · every week on Monday for 2 times","responseSchema":{"type":"object","properties":{"approved":{"type":"boolean"},"editedArgs":{"properties":{"title":{"type":"string","minLength":1,"maxLength":300},"start":{"type":"string","maxLength":60,"description":"ISO 8601 wall time such as 2027-01-15T15:00, with no offset unless the user gave one. A date alone if all day."},"end":{"type":"string","maxLength":60,"description":"Like start. For an all-day event, its last day."},"timeZone":{"type":"string","maxLength":100,"description":"An IANA name such as Europe/Berlin. Only if the user names a zone or a place."},"allDay":{"type":"boolean"},"location":{"type":"string","maxLength":300},"description":{"type":"string","maxLength":4000},"recurrence":{"type":"string","maxLength":300,"description":"An RFC 5545 RRULE, daily or slower, such as FREQ=WEEKLY;BYDAY=MO;COUNT=10."}},"type":"object","required":["title","start"],"additionalProperties":false},"reason":{"type":"string"}},"required":["approved"]},"expiresAt":"2126-12-01T11:49:23.531Z","metadata":{"preview":{"type":"calendar_card.v1","version":"v1","data":{"id":null,"seriesId":null,"title":"Standup","startAt":"2027-01-04T08:00:00.000Z","endAt":"2027-01-04T09:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":"FREQ=WEEKLY;COUNT=2","localStart":"2027-01-04T09:00:00+01:00","localEnd":"2027-01-04T10:00:00+01:00","change":"create","state":"proposed"},"actions":[],"text":"Create (the whole series): Standup · Mon, Jan 4, 2027, 9:00 – 10:00 AM (Europe/Berlin, UTC+01:00) · every week on Monday for 2 times"}}}]}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.563+00', 43, '{"type":"CUSTOM","name":"ApprovalDecided","value":{"approvalId":"01a2ad08-c7cb-7618-a2cd-a83d91b6bf84","status":"APPROVED"}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.582+00', 44, '{"type":"RUN_STARTED","threadId":"01a2ad08-c5fd-7765-b3d3-378e4ab24d33","runId":"01a2ad08-c6fd-701f-aa8d-8436a41d7ad4","protocolVersion":"1.0"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.582+00', 45, '{"type":"STEP_STARTED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.611+00', 46, '{"type":"TOOL_CALL_RESULT","messageId":"01a2ad08-c746-770a-a2e0-a5853b7ec2d7:result","toolCallId":"01a2ad08-c746-770a-a2e0-a5853b7ec2d7","role":"tool","content":"{\"type\":\"calendar_card.v1\",\"version\":\"v1\",\"data\":{\"id\":\"01a2ad08-c80c-7313-a6f7-84fd4bd6c664\",\"seriesId\":\"01a2ad08-c80c-7313-a6f7-84fd4bd6c664\",\"title\":\"Standup\",\"startAt\":\"2027-01-04T08:00:00.000Z\",\"endAt\":\"2027-01-04T09:00:00.000Z\",\"timeZone\":\"Europe/Berlin\",\"allDay\":false,\"location\":null,\"description\":null,\"recurrence\":\"FREQ=WEEKLY;COUNT=2\",\"localStart\":\"2027-01-04T09:00:00+01:00\",\"localEnd\":\"2027-01-04T10:00:00+01:00\",\"change\":\"create\",\"state\":\"done\"},\"actions\":[{\"key\":\"undo\",\"label\":\"Undo\"},{\"key\":\"ics\",\"label\":\"Download (.ics)\",\"url\":\"http://127.0.0.1:40949/v1/calendar/events/01a2ad08-c80c-7313-a6f7-84fd4bd6c664.ics\"}],\"text\":\"Created (the whole series): Standup · Mon, Jan 4, 2027, 9:00 – 10:00 AM (Europe/Berlin, UTC+01:00) · every week on Monday for 2 times\"}","metadata":{"status":"SUCCEEDED"}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.641+00', 47, '{"type":"ACTIVITY_SNAPSHOT","messageId":"01a2ad08-c6fd-701f-aa8d-8436a41d7ad4:todos","activityType":"todos","content":{"todos":[{"key":"1","title":"Do what was asked","status":"COMPLETED"}]}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.641+00', 48, '{"type":"STEP_FINISHED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.641+00', 49, '{"type":"STEP_STARTED","stepName":"organization"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.641+00', 50, '{"type":"TEXT_MESSAGE_START","messageId":"01a2ad08-c839-7662-b7cd-60ab97aef165","role":"assistant"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.641+00', 51, '{"type":"TEXT_MESSAGE_CONTENT","messageId":"01a2ad08-c839-7662-b7cd-60ab97aef165","delta":"Done."}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.641+00', 52, '{"type":"TEXT_MESSAGE_END","messageId":"01a2ad08-c839-7662-b7cd-60ab97aef165"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.641+00', 53, '{"type":"STEP_FINISHED","stepName":"organization"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.641+00', 54, '{"type":"RUN_FINISHED","threadId":"01a2ad08-c5fd-7765-b3d3-378e4ab24d33","runId":"01a2ad08-c6fd-701f-aa8d-8436a41d7ad4","outcome":{"type":"success"},"usage":[{"model":"scripted","inputTokens":1634,"outputTokens":8},{"model":"scripted","inputTokens":2599,"outputTokens":32},{"model":"scripted","inputTokens":1537,"outputTokens":2}]}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.67+00', 55, '{"type":"CUSTOM","name":"RunQueued","value":{"messageId":"01a2ad08-c856-774d-90c6-36cf0eb65369","requestId":"my2xh0zs-maxzypf36k-xazg7ub2ns"}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.709+00', 56, '{"type":"RUN_STARTED","threadId":"01a2ad08-c5fd-7765-b3d3-378e4ab24d33","runId":"01a2ad08-c856-774d-90c6-3b96d8b61c22","protocolVersion":"1.0"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.709+00', 57, '{"type":"STEP_STARTED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.709+00', 58, '{"type":"ACTIVITY_SNAPSHOT","messageId":"01a2ad08-c856-774d-90c6-3b96d8b61c22:todos","activityType":"todos","content":{"todos":[{"key":"1","title":"Do what was asked","status":"PENDING"}]}}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.709+00', 59, '{"type":"STEP_FINISHED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.709+00', 60, '{"type":"STEP_STARTED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.725+00', 61, '{"type":"TOOL_CALL_START","toolCallId":"01a2ad08-c881-76f9-b5bb-d28a13cd2205","toolCallName":"create_calendar_event","parentMessageId":"01a2ad08-c882-73d6-9d7b-f98bd08692fe"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.725+00', 62, '{"type":"TOOL_CALL_ARGS","toolCallId":"01a2ad08-c881-76f9-b5bb-d28a13cd2205","delta":"{\"title\":\"Lunch with Bo\",\"start\":\"2027-01-15T12:00\"}"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.725+00', 63, '{"type":"TOOL_CALL_END","toolCallId":"01a2ad08-c881-76f9-b5bb-d28a13cd2205"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.725+00', 64, '{"type":"STEP_FINISHED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.725+00', 65, '{"type":"RUN_FINISHED","threadId":"01a2ad08-c5fd-7765-b3d3-378e4ab24d33","runId":"01a2ad08-c856-774d-90c6-3b96d8b61c22","outcome":{"type":"interrupt","interrupts":[{"id":"01a2ad08-c889-737f-a288-0518f50af8f1","reason":"tool_call","toolCallId":"01a2ad08-c881-76f9-b5bb-d28a13cd2205","message":"Create: Lunch with Bo · Fri, Jan 15, 2027, 12:00 – 1:00 PM (Europe/Berlin, UTC+01:00)","responseSchema":{"type":"object","properties":{"approved":{"type":"boolean"},"editedArgs":{"properties":{"title":{"type":"string","minLength":1,"maxLength":300},"start":{"type":"string","maxLength":60,"description":"ISO 8601 wall time such as 2027-01-15T15:00, with no offset unless the user gave one. A date alone if all day."},"end":{"type":"string","maxLength":60,"description":"Like start. For an all-day event, its last day."},"timeZone":{"type":"string","maxLength":100,"description":"An IANA name such as Europe/Berlin. Only if the user names a zone or a place."},"allDay":{"type":"boolean"},"location":{"type":"string","maxLength":300},"description":{"type":"string","maxLength":4000},"recurrence":{"type":"string","maxLength":300,"description":"An RFC 5545 RRULE, daily or slower, such as FREQ=WEEKLY;BYDAY=MO;COUNT=10."}},"type":"object","required":["title","start"],"additionalProperties":false},"reason":{"type":"string"}},"required":["approved"]},"expiresAt":"2126-12-01T11:49:23.721Z","metadata":{"preview":{"type":"calendar_card.v1","version":"v1","data":{"id":null,"seriesId":null,"title":"Lunch with Bo","startAt":"2027-01-15T11:00:00.000Z","endAt":"2027-01-15T12:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":null,"localStart":"2027-01-15T12:00:00+01:00","localEnd":"2027-01-15T13:00:00+01:00","change":"create","state":"proposed"},"actions":[],"text":"Create: Lunch with Bo · Fri, Jan 15, 2027, 12:00 – 1:00 PM (Europe/Berlin, UTC+01:00)"}}}]}}');
INSERT INTO tercet.message VALUES ('01a2ad08-c612-708f-9f2b-650363a16dc4', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.09+00', 1, 0, true, 'USER', NULL, 'What is this? 안녕 😀', NULL, '{01a2ad08-c5b3-76a1-844e-23c1d4f98f15}', NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2ad08-c660-77a1-8d30-21d07d092a6b', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.168+00', 2, 0, true, 'USER', NULL, 'Export the report', NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2ad08-c687-74c2-aa8a-1d8671d08d13', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.212+00', 1, 1, true, 'ASSISTANT', 'intent', 'You said: What is this? 안녕 😀', NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2ad08-c6be-74bc-8450-af9521549d58', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.262+00', 2, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2ad08-c6be-74bc-8450-a853727e783b","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"LOOC3Ij4","calls":[{"name":"plan","id":"call_6bf48faec04e125b"}]}');
INSERT INTO tercet.message VALUES ('01a2ad08-c6c5-7548-a491-de21891b5506', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.269+00', 2, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2ad08-c6c5-7548-a491-d57f21990f8e","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"completed\"}]}"}]', '{"author":"LOOC3Ij4","calls":[{"name":"export_report","id":"call_65e00f2840ad9ea9"},{"name":"update_todos","id":"call_86ff035d060ece93"}]}');
INSERT INTO tercet.message VALUES ('01a2ad08-c6e7-739b-b263-1abc5cff4f75', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.303+00', 2, 3, true, 'ASSISTANT', 'organization', 'Done.', NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2ad08-c6fd-701f-aa8d-80c3185a432a', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.325+00', 3, 0, true, 'USER', NULL, 'Standup for two weeks', NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2ad08-c727-711b-bbcc-883f608a2bae', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.367+00', 3, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2ad08-c726-75d6-863f-bcf94a09679d","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"LOOC3Ij4","calls":[{"name":"plan","id":"call_130c1b1288bb2fc4"}]}');
INSERT INTO tercet.message VALUES ('01a2ad08-c747-7637-b9cc-54238691d40b', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.399+00', 3, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2ad08-c746-770a-a2e0-a12ba02be5f9","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"completed\"}]}"}]', '{"author":"LOOC3Ij4","calls":[{"name":"create_calendar_event","id":"call_38d1216e71766101"},{"name":"update_todos","id":"call_35074adc19ecc972"}]}');
INSERT INTO tercet.message VALUES ('01a2ad08-c839-7662-b7cd-60ab97aef165', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.641+00', 3, 3, true, 'ASSISTANT', 'organization', 'Done.', NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2ad08-c856-774d-90c6-36cf0eb65369', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.67+00', 4, 0, true, 'USER', NULL, 'Lunch with Bo', NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2ad08-c86f-74cb-8848-0782463d8b1d', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.695+00', 4, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2ad08-c86f-74cb-8848-013d93946331","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"LOOC3Ij4","calls":[{"name":"plan","id":"call_19e6f25f3beab84b"}]}');
INSERT INTO tercet.message VALUES ('01a2ad08-c882-73d6-9d7b-f98bd08692fe', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.714+00', 4, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2ad08-c881-76f9-b5bb-cc3ff173588a","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":null}]', '{"author":"LOOC3Ij4","calls":[{"name":"create_calendar_event","id":"call_15e4e8c7f08e76d7"},{"name":"update_todos","id":"call_00c3c1a740aeeeb1"}]}');
INSERT INTO tercet.migration VALUES (1, 1798000000001, 'Sessions1798000000001');
INSERT INTO tercet.migration VALUES (2, 1798000000002, 'Calendar1798000000002');
INSERT INTO tercet.migration VALUES (3, 1798000000003, 'Storage1798000000003');
INSERT INTO tercet.migration VALUES (4, 1798000000004, 'Summary1798000000004');
INSERT INTO tercet.migration VALUES (5, 1798000000009, 'Admin1798000000009');
INSERT INTO tercet.model_call VALUES ('01a2ad08-c613-72cd-a2e6-9c611ead305f', '2026-12-25 11:49:23.178+00', 0, 34, 29, 1396, 9, 'intent', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.256+00', 0, 6, NULL, 1447, 8, 'intent', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.264+00', 1, 5, NULL, 2393, 12, 'execution', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2ad08-c660-77a1-8d30-249a80a67ae8', '2026-12-25 11:49:23.295+00', 2, 8, 8, 1344, 2, 'organization', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.359+00', 0, 7, NULL, 1634, 8, 'intent', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.385+00', 1, 13, NULL, 2599, 32, 'execution', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '2026-12-25 11:49:23.625+00', 2, 16, 16, 1537, 2, 'organization', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.69+00', 0, 5, NULL, 1825, 8, 'intent', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2ad08-c856-774d-90c6-3b96d8b61c22', '2026-12-25 11:49:23.703+00', 1, 10, NULL, 2809, 25, 'execution', 'scripted');
INSERT INTO tercet.rate_limit VALUES ('', 'local', '2026-12-25 11:50:23.0766+00', 4);
INSERT INTO tercet.run VALUES ('01a2ad08-c613-72cd-a2e6-9c611ead305f', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '2026-12-25 11:49:23.09+00', '2026-12-25 11:49:23.09+00', '2026-12-25 11:49:23.09+00', NULL, NULL, '2026-12-25 11:49:23.212+00', NULL, '2026-12-25 11:49:23.212+00', NULL, '01a2ad08-c687-74c2-aa8a-1d8671d08d13', 1, 1, 2, 0, 1, 13, 48, 0, 'COMPLETED', 'organization', '', 'local', 'my2xh0i8-zb867fqq4y-cxlg5ufyqn', NULL, 'Europe/Berlin', 'en', '{"userId":"local","admin":true,"attributes":{}}', NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2ad08-c660-77a1-8d30-249a80a67ae8', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '2026-12-25 11:49:23.168+00', '2026-12-25 11:49:23.168+00', '2026-12-25 11:49:23.168+00', NULL, NULL, '2026-12-25 11:49:23.293+00', NULL, '2026-12-25 11:49:23.303+00', NULL, '01a2ad08-c6e7-739b-b263-1abc5cff4f75', 2, 1, 4, 0, 2, 31, 56, 0, 'COMPLETED', 'organization', '', 'local', 'my2xh0kv-kunqkwgwgo-140hfjeopjc', NULL, 'Europe/Berlin', 'en', '{"userId":"local","admin":true,"attributes":{}}', NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '2026-12-25 11:49:23.325+00', '2026-12-25 11:49:23.325+00', '2026-12-25 11:49:23.563+00', NULL, NULL, '2026-12-25 11:49:23.613+00', NULL, '2026-12-25 11:49:23.641+00', NULL, '01a2ad08-c839-7662-b7cd-60ab97aef165', 3, 3, 7, 0, 32, 54, 249, 0, 'COMPLETED', 'organization', '', 'local', 'my2xh0qd-mep2fxzmfx-h2568ghga6', NULL, 'Europe/Berlin', 'en', '{"userId":"local","admin":true,"attributes":{}}', NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2ad08-c856-774d-90c6-3b96d8b61c22', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '2026-12-25 11:49:23.67+00', '2026-12-25 11:49:23.67+00', '2026-12-25 11:49:23.67+00', NULL, '2126-12-01 11:49:23.721+00', '2026-12-25 11:49:23.696+00', NULL, NULL, NULL, NULL, 4, 1, 2, 0, 55, 65, 49, 0, 'AWAITING_APPROVAL', 'execution', '', 'local', 'my2xh0zs-maxzypf36k-xazg7ub2ns', NULL, 'Europe/Berlin', 'en', '{"userId":"local","admin":true,"attributes":{}}', NULL, NULL, NULL);
INSERT INTO tercet.session VALUES ('01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '2026-12-25 11:49:23.09+00', '2026-12-25 11:49:23.67+00', '2026-12-25 11:49:23.09+00', 4, 65, 0, '{01a2ad08-c856-774d-90c6-3b96d8b61c22}', '', 'local', NULL, 'What is this? 안녕 😀', 'Europe/Berlin', 'en');
INSERT INTO tercet.todo VALUES ('01a2ad08-c660-77a1-8d30-249a80a67ae8', 0, 'Do what was asked', 'COMPLETED');
INSERT INTO tercet.todo VALUES ('01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', 0, 'Do what was asked', 'COMPLETED');
INSERT INTO tercet.todo VALUES ('01a2ad08-c856-774d-90c6-3b96d8b61c22', 0, 'Do what was asked', 'PENDING');
INSERT INTO tercet.tool_call VALUES ('01a2ad08-c6c5-7548-a491-d88b91945881', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c660-77a1-8d30-249a80a67ae8', '01a2ad08-c6c5-7548-a491-de21891b5506', NULL, '2026-12-25 11:49:23.271+00', '2026-12-25 11:49:23.276+00', 2, 0, 0, false, false, 'export_report', 'read', 'SUCCEEDED', '{}', NULL, NULL, '{"type":"stored_result_card.v1","version":"v1","data":{"resultId":"01a2ad08-c6c5-7548-a491-d88b91945881","size":4800,"state":"STORED","note":"This is only the beginning of a result of 4800 bytes. Call read_tool_result to read on, or to search it.","beginning":"One line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the "},"actions":[],"text":"One line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line… (This is only the beginning of a result of 4800 bytes.)"}', '{"blobId":"01a2ad08-c6d2-7703-bfbf-ca8ad402360f","storageBucket":"disk","storagePath":"results/01a2ad08-c6d2-7703-bfbf-ca8ad402360f","payloadSha256":"a9aefbde745443b4f8d2e1a16aada8055d526bcb13fcb9ee0f84fb75950d2fff","size":4800,"mimeType":"text/plain; charset=utf-8"}', '{}', NULL);
INSERT INTO tercet.tool_call VALUES ('01a2ad08-c746-770a-a2e0-a5853b7ec2d7', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c6fd-701f-aa8d-8436a41d7ad4', '01a2ad08-c747-7637-b9cc-54238691d40b', '01a2ad08-c7cb-7618-a2cd-a83d91b6bf84', '2026-12-25 11:49:23.582+00', '2026-12-25 11:49:23.611+00', 3, 0, 0, false, true, 'create_calendar_event', 'database', 'SUCCEEDED', '{"title":"Standup","start":"2027-01-04T09:00","recurrence":"FREQ=WEEKLY;COUNT=2"}', NULL, NULL, '{"type":"calendar_card.v1","version":"v1","data":{"id":"01a2ad08-c80c-7313-a6f7-84fd4bd6c664","seriesId":"01a2ad08-c80c-7313-a6f7-84fd4bd6c664","title":"Standup","startAt":"2027-01-04T08:00:00.000Z","endAt":"2027-01-04T09:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":"FREQ=WEEKLY;COUNT=2","localStart":"2027-01-04T09:00:00+01:00","localEnd":"2027-01-04T10:00:00+01:00","change":"create","state":"done"},"actions":[{"key":"undo","label":"Undo"},{"key":"ics","label":"Download (.ics)","url":"http://127.0.0.1:40949/v1/calendar/events/01a2ad08-c80c-7313-a6f7-84fd4bd6c664.ics"}],"text":"Created (the whole series): Standup · Mon, Jan 4, 2027, 9:00 – 10:00 AM (Europe/Berlin, UTC+01:00) · every week on Monday for 2 times"}', NULL, '{}', NULL);
INSERT INTO tercet.tool_call VALUES ('01a2ad08-c881-76f9-b5bb-d28a13cd2205', '01a2ad08-c5fd-7765-b3d3-378e4ab24d33', '01a2ad08-c856-774d-90c6-3b96d8b61c22', '01a2ad08-c882-73d6-9d7b-f98bd08692fe', '01a2ad08-c889-737f-a288-0518f50af8f1', NULL, NULL, 4, 0, 0, false, true, 'create_calendar_event', 'database', 'PENDING', '{"title":"Lunch with Bo","start":"2027-01-15T12:00"}', NULL, NULL, NULL, NULL, '{}', NULL);
INSERT INTO tercet.url_key VALUES ('\x780c8ea515497fcd91748b968ea2520c30e15271cca6dd2ac6a0b06e6fb39050');
SELECT pg_catalog.setval('tercet.migration_id_seq', 5, true);
ALTER TABLE ONLY tercet.migration
    ADD CONSTRAINT "PK_3043fc6b8af7c99b8b98830094f" PRIMARY KEY (id);
ALTER TABLE ONLY tercet.approval
    ADD CONSTRAINT approval_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.approval
    ADD CONSTRAINT "approval_runId_position_key" UNIQUE ("runId", "position");
ALTER TABLE ONLY tercet.attachment
    ADD CONSTRAINT attachment_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.blob
    ADD CONSTRAINT blob_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.calendar_event
    ADD CONSTRAINT calendar_event_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.event
    ADD CONSTRAINT event_pkey PRIMARY KEY ("sessionId", seq);
ALTER TABLE ONLY tercet.message
    ADD CONSTRAINT message_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.message
    ADD CONSTRAINT "message_sessionId_turn_position_key" UNIQUE ("sessionId", turn, "position");
ALTER TABLE ONLY tercet.model_call
    ADD CONSTRAINT model_call_pkey PRIMARY KEY ("runId", "position");
ALTER TABLE ONLY tercet.rate_limit
    ADD CONSTRAINT rate_limit_pkey PRIMARY KEY ("tenantId", "userId");
ALTER TABLE ONLY tercet.run
    ADD CONSTRAINT run_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.run
    ADD CONSTRAINT "run_sessionId_turn_key" UNIQUE ("sessionId", turn);
ALTER TABLE ONLY tercet.session
    ADD CONSTRAINT session_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.summary
    ADD CONSTRAINT summary_pkey PRIMARY KEY ("sessionId");
ALTER TABLE ONLY tercet.todo
    ADD CONSTRAINT todo_pkey PRIMARY KEY ("runId", "position");
ALTER TABLE ONLY tercet.tool_call
    ADD CONSTRAINT tool_call_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tercet.tool_call
    ADD CONSTRAINT "tool_call_sessionId_turn_position_key" UNIQUE ("sessionId", turn, "position");
CREATE INDEX approval_pending ON tercet.approval USING btree ("tenantId", "userId", id) WHERE (status = 'PENDING'::text);
CREATE INDEX blob_of_session ON tercet.blob USING btree ("sessionId") WHERE ("sessionId" IS NOT NULL);
CREATE INDEX blob_to_erase ON tercet.blob USING btree ("eraseAt") WHERE ("sessionId" IS NULL);
CREATE INDEX calendar_event_by_owner ON tercet.calendar_event USING btree ("tenantId", "userId", "startAt");
CREATE INDEX run_at_work ON tercet.run USING btree ("queuedAt") WHERE (status = ANY (ARRAY['QUEUED'::text, 'RUNNING'::text]));
CREATE UNIQUE INDEX run_by_request ON tercet.run USING btree ("tenantId", "userId", "requestId") WHERE ("requestId" IS NOT NULL);
CREATE INDEX run_failed ON tercet.run USING btree (id) WHERE (status = 'FAILED'::text);
CREATE INDEX run_paused ON tercet.run USING btree ("pauseEndsAt") WHERE ("pauseEndsAt" IS NOT NULL);
CREATE INDEX session_by_oldest_event ON tercet.session USING btree ("oldestEventAt") WHERE ("oldestEventAt" IS NOT NULL);
CREATE INDEX session_by_owner ON tercet.session USING btree ("tenantId", "userId", "updatedAt", id);
CREATE INDEX tool_call_unknown ON tercet.tool_call USING btree (id) WHERE (status = 'OUTCOME_UNKNOWN'::text);
ALTER TABLE ONLY tercet.approval
    ADD CONSTRAINT "approval_runId_fkey" FOREIGN KEY ("runId") REFERENCES tercet.run(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.attachment
    ADD CONSTRAINT attachment_id_fkey FOREIGN KEY (id) REFERENCES tercet.blob(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.blob
    ADD CONSTRAINT "blob_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES tercet.session(id) ON DELETE SET NULL;
ALTER TABLE ONLY tercet.event
    ADD CONSTRAINT "event_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES tercet.session(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.message
    ADD CONSTRAINT "message_sessionId_turn_fkey" FOREIGN KEY ("sessionId", turn) REFERENCES tercet.run("sessionId", turn) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.model_call
    ADD CONSTRAINT "model_call_runId_fkey" FOREIGN KEY ("runId") REFERENCES tercet.run(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.run
    ADD CONSTRAINT "run_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES tercet.session(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.summary
    ADD CONSTRAINT "summary_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES tercet.session(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.todo
    ADD CONSTRAINT "todo_runId_fkey" FOREIGN KEY ("runId") REFERENCES tercet.run(id) ON DELETE CASCADE;
ALTER TABLE ONLY tercet.tool_call
    ADD CONSTRAINT "tool_call_sessionId_turn_fkey" FOREIGN KEY ("sessionId", turn) REFERENCES tercet.run("sessionId", turn) ON DELETE CASCADE;
