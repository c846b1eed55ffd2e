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
INSERT INTO tercet.approval VALUES ('01a2acc2-5352-70e6-9865-7e288582dfa4', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '01a2acc2-5240-759d-b45e-73a9e1b46239', '2026-12-25 10:32:26.194+00', '2126-12-01 10:32:26.194+00', '2026-12-25 10:32:26.238+00', 0, 1, 'APPROVED', '', 'local', '{"type":"calendar_card.v1","version":"v1","data":{"id":null,"seriesId":null,"title":"Standup","startAt":"2027-01-04T08:00:00.000Z","endAt":"2027-01-04T09:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":"FREQ=WEEKLY;COUNT=2","localStart":"2027-01-04T09:00:00+01:00","localEnd":"2027-01-04T10:00:00+01:00","change":"create","state":"proposed"},"actions":[],"text":"Create (the whole series): Standup · Mon, Jan 4, 2027, 9:00 – 10:00 AM (Europe/Berlin, UTC+01:00) · every week on Monday for 2 times"}', '{"properties":{"title":{"type":"string","minLength":1,"maxLength":300},"start":{"type":"string","maxLength":60,"description":"ISO 8601 wall time such as 2027-01-15T15:00, with no offset unless the user gave one. A date alone if all day."},"end":{"type":"string","maxLength":60,"description":"Like start. For an all-day event, its last day."},"timeZone":{"type":"string","maxLength":100,"description":"An IANA name such as Europe/Berlin. Only if the user names a zone or a place."},"allDay":{"type":"boolean"},"location":{"type":"string","maxLength":300},"description":{"type":"string","maxLength":4000},"recurrence":{"type":"string","maxLength":300,"description":"An RFC 5545 RRULE, daily or slower, such as FREQ=WEEKLY;BYDAY=MO;COUNT=10."}},"type":"object","required":["title","start"],"additionalProperties":false}', NULL, NULL, '{"userId":"local","admin":true,"attributes":{}}');
INSERT INTO tercet.approval VALUES ('01a2acc2-5524-77af-93a6-b1cbf0b7d742', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '01a2acc2-54d8-7385-ad1a-c1b9f710d5a6', '2026-12-25 10:32:26.66+00', '2126-12-01 10:32:26.66+00', NULL, 0, 1, 'PENDING', '', 'local', '{"type":"calendar_card.v1","version":"v1","data":{"id":null,"seriesId":null,"title":"Lunch with Bo","startAt":"2027-01-15T11:00:00.000Z","endAt":"2027-01-15T12:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":null,"localStart":"2027-01-15T12:00:00+01:00","localEnd":"2027-01-15T13:00:00+01:00","change":"create","state":"proposed"},"actions":[],"text":"Create: Lunch with Bo · Fri, Jan 15, 2027, 12:00 – 1:00 PM (Europe/Berlin, UTC+01:00)"}', '{"properties":{"title":{"type":"string","minLength":1,"maxLength":300},"start":{"type":"string","maxLength":60,"description":"ISO 8601 wall time such as 2027-01-15T15:00, with no offset unless the user gave one. A date alone if all day."},"end":{"type":"string","maxLength":60,"description":"Like start. For an all-day event, its last day."},"timeZone":{"type":"string","maxLength":100,"description":"An IANA name such as Europe/Berlin. Only if the user names a zone or a place."},"allDay":{"type":"boolean"},"location":{"type":"string","maxLength":300},"description":{"type":"string","maxLength":4000},"recurrence":{"type":"string","maxLength":300,"description":"An RFC 5545 RRULE, daily or slower, such as FREQ=WEEKLY;BYDAY=MO;COUNT=10."}},"type":"object","required":["title","start"],"additionalProperties":false}', NULL, NULL, NULL);
INSERT INTO tercet.attachment VALUES ('01a2acc2-4a52-7096-a0d5-b216f6b044ce', '', 'local');
INSERT INTO tercet.blob VALUES ('01a2acc2-4a52-7096-a0d5-b216f6b044ce', 'disk', 'attachments/01a2acc2-4a52-7096-a0d5-b216f6b044ce', 'image/jpeg', 616, '46e652d91b5809624089120b19882b5c559c6c3886ac2c17564f51fdb9c1a301', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '-infinity', false);
INSERT INTO tercet.blob VALUES ('01a2acc2-4fe0-735b-8d94-42697b08bd63', 'disk', 'results/01a2acc2-4fe0-735b-8d94-42697b08bd63', 'text/plain; charset=utf-8', 4800, 'a9aefbde745443b4f8d2e1a16aada8055d526bcb13fcb9ee0f84fb75950d2fff', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '-infinity', false);
INSERT INTO tercet.calendar_event VALUES ('01a2acc2-53c0-7257-8c1c-8b45c1bd1ed1', '', 'local', 'Standup', '2027-01-04 08:00:00+00', '2027-01-04 09:00:00+00', 'Europe/Berlin', false, NULL, NULL, '{"rule": "FREQ=WEEKLY;COUNT=2", "lastDate": "2027-01-11", "exceptions": {}}', '[{"before": null, "toolCallId": "01a2acc2-5240-759d-b45e-73a9e1b46239"}]', '2026-12-25 10:32:26.316+00', NULL);
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.269+00', 1, '{"type":"CUSTOM","name":"RunQueued","value":{"messageId":"01a2acc2-4bcd-77d2-9d1d-c0a1b63fb79f","requestId":"my2uq0gw-h7tejpua53-tjiwbfmr7l"}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:24.43+00', 2, '{"type":"CUSTOM","name":"RunQueued","value":{"messageId":"01a2acc2-4c6e-701b-8729-89384df303e0","requestId":"my2uq0p8-8lnrxf78tf-mse3dqbb3w"}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.534+00', 3, '{"type":"RUN_STARTED","threadId":"01a2acc2-4b92-7509-b041-1ef3c2a2d222","runId":"01a2acc2-4bcd-77d2-9d1d-c5b0e4602480","protocolVersion":"1.0"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.534+00', 4, '{"type":"STEP_STARTED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.868+00', 5, '{"type":"TEXT_MESSAGE_START","messageId":"01a2acc2-4e22-73eb-8c30-278bf14d79fa","role":"assistant"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.868+00', 6, '{"type":"TEXT_MESSAGE_CONTENT","messageId":"01a2acc2-4e22-73eb-8c30-278bf14d79fa","delta":"You said: What is this? 안녕 😀"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.904+00', 7, '{"type":"TEXT_MESSAGE_END","messageId":"01a2acc2-4e22-73eb-8c30-278bf14d79fa"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.904+00', 8, '{"type":"STEP_FINISHED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.904+00', 9, '{"type":"STEP_STARTED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.904+00', 10, '{"type":"STEP_FINISHED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.904+00', 11, '{"type":"STEP_STARTED","stepName":"organization"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.904+00', 12, '{"type":"STEP_FINISHED","stepName":"organization"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.904+00', 13, '{"type":"RUN_FINISHED","threadId":"01a2acc2-4b92-7509-b041-1ef3c2a2d222","runId":"01a2acc2-4bcd-77d2-9d1d-c5b0e4602480","outcome":{"type":"success"},"usage":[{"model":"scripted","inputTokens":1396,"outputTokens":9}]}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.019+00', 14, '{"type":"RUN_STARTED","threadId":"01a2acc2-4b92-7509-b041-1ef3c2a2d222","runId":"01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca","protocolVersion":"1.0"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.019+00', 15, '{"type":"STEP_STARTED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.151+00', 16, '{"type":"ACTIVITY_SNAPSHOT","messageId":"01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca:todos","activityType":"todos","content":{"todos":[{"key":"1","title":"Do what was asked","status":"PENDING"}]}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.151+00', 17, '{"type":"STEP_FINISHED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.151+00', 18, '{"type":"STEP_STARTED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.234+00', 19, '{"type":"TOOL_CALL_START","toolCallId":"01a2acc2-4f8b-7055-be9f-04e33eab9a16","toolCallName":"export_report","parentMessageId":"01a2acc2-4f8c-761c-abe0-0431cbcec921"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.234+00', 20, '{"type":"TOOL_CALL_ARGS","toolCallId":"01a2acc2-4f8b-7055-be9f-04e33eab9a16","delta":"{}"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.234+00', 21, '{"type":"TOOL_CALL_END","toolCallId":"01a2acc2-4f8b-7055-be9f-04e33eab9a16"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.264+00', 22, '{"type":"TOOL_CALL_RESULT","messageId":"01a2acc2-4f8b-7055-be9f-04e33eab9a16:result","toolCallId":"01a2acc2-4f8b-7055-be9f-04e33eab9a16","role":"tool","content":"{\"type\":\"stored_result_card.v1\",\"version\":\"v1\",\"data\":{\"resultId\":\"01a2acc2-4f8b-7055-be9f-04e33eab9a16\",\"size\":4800,\"state\":\"STORING\",\"note\":\"This is only the beginning of a result of 4800 bytes.\",\"beginning\":\"One line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the \"},\"actions\":[],\"text\":\"One line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line of the report.\\nOne line… (This is only the beginning of a result of 4800 bytes.)\"}","metadata":{"status":"SUCCEEDED"}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.404+00', 23, '{"type":"CUSTOM","name":"CardUpdated","value":{"toolCallId":"01a2acc2-4f8b-7055-be9f-04e33eab9a16","card":{"type":"stored_result_card.v1","version":"v1","data":{"resultId":"01a2acc2-4f8b-7055-be9f-04e33eab9a16","size":4800,"state":"STORED","note":"This is only the beginning of a result of 4800 bytes. Call read_tool_result to read on, or to search it.","beginning":"One line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the "},"actions":[],"text":"One line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line… (This is only the beginning of a result of 4800 bytes.)"}}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.463+00', 24, '{"type":"ACTIVITY_SNAPSHOT","messageId":"01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca:todos","activityType":"todos","content":{"todos":[{"key":"1","title":"Do what was asked","status":"COMPLETED"}]}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.463+00', 25, '{"type":"STEP_FINISHED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.463+00', 26, '{"type":"STEP_STARTED","stepName":"organization"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.479+00', 27, '{"type":"TEXT_MESSAGE_START","messageId":"01a2acc2-5087-733f-9fdd-8107be9f7dfe","role":"assistant"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.479+00', 28, '{"type":"TEXT_MESSAGE_CONTENT","messageId":"01a2acc2-5087-733f-9fdd-8107be9f7dfe","delta":"Done."}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.498+00', 29, '{"type":"TEXT_MESSAGE_END","messageId":"01a2acc2-5087-733f-9fdd-8107be9f7dfe"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.498+00', 30, '{"type":"STEP_FINISHED","stepName":"organization"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.498+00', 31, '{"type":"RUN_FINISHED","threadId":"01a2acc2-4b92-7509-b041-1ef3c2a2d222","runId":"01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca","outcome":{"type":"success"},"usage":[{"model":"scripted","inputTokens":1447,"outputTokens":8},{"model":"scripted","inputTokens":2393,"outputTokens":12},{"model":"scripted","inputTokens":1344,"outputTokens":2}]}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.615+00', 32, '{"type":"CUSTOM","name":"RunQueued","value":{"messageId":"01a2acc2-510f-705b-8dbf-393737412363","requestId":"my2uq1mm-thybcqroaq-aiu6kf2x9o"}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.774+00', 33, '{"type":"RUN_STARTED","threadId":"01a2acc2-4b92-7509-b041-1ef3c2a2d222","runId":"01a2acc2-510f-705b-8dbf-3e909754717c","protocolVersion":"1.0"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.774+00', 34, '{"type":"STEP_STARTED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.915+00', 35, '{"type":"ACTIVITY_SNAPSHOT","messageId":"01a2acc2-510f-705b-8dbf-3e909754717c:todos","activityType":"todos","content":{"todos":[{"key":"1","title":"Do what was asked","status":"PENDING"}]}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.915+00', 36, '{"type":"STEP_FINISHED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.915+00', 37, '{"type":"STEP_STARTED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.966+00', 38, '{"type":"TOOL_CALL_START","toolCallId":"01a2acc2-5240-759d-b45e-73a9e1b46239","toolCallName":"create_calendar_event","parentMessageId":"01a2acc2-524a-769c-b4ed-5520a0ea382a"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.966+00', 39, '{"type":"TOOL_CALL_ARGS","toolCallId":"01a2acc2-5240-759d-b45e-73a9e1b46239","delta":"{\"title\":\"Standup\",\"start\":\"2027-01-04T09:00\",\"recurrence\":\"FREQ=WEEKLY;COUNT=2\"}"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.966+00', 40, '{"type":"TOOL_CALL_END","toolCallId":"01a2acc2-5240-759d-b45e-73a9e1b46239"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.194+00', 41, '{"type":"STEP_FINISHED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.194+00', 42, '{"type":"RUN_FINISHED","threadId":"01a2acc2-4b92-7509-b041-1ef3c2a2d222","runId":"01a2acc2-510f-705b-8dbf-3e909754717c","outcome":{"type":"interrupt","interrupts":[{"id":"01a2acc2-5352-70e6-9865-7e288582dfa4","reason":"tool_call","toolCallId":"01a2acc2-5240-759d-b45e-73a9e1b46239","message":"Create (the whole series): Standup · Mon, Jan 4, 2027, 9:00 – 10:00 AM (Europe/Berlin, UTC+01:00) · every week on Monday for 2 times","responseSchema":{"type":"object","properties":{"approved":{"type":"boolean"},"editedArgs":{"properties":{"title":{"type":"string","minLength":1,"maxLength":300},"start":{"type":"string","maxLength":60,"description":"ISO 8601 wall time such as 2027-01-15T15:00, with no offset unless the user gave one. A date alone if all day."},"end":{"type":"string","maxLength":60,"description":"Like start. For an all-day event, its last day."},"timeZone":{"type":"string","maxLength":100,"description":"An IANA name such as Europe/Berlin. Only if the user names a zone or a place."},"allDay":{"type":"boolean"},"location":{"type":"string","maxLength":300},"description":{"type":"string","maxLength":4000},"recurrence":{"type":"string","maxLength":300,"description":"An RFC 5545 RRULE, daily or slower, such as FREQ=WEEKLY;BYDAY=MO;COUNT=10."}},"type":"object","required":["title","start"],"additionalProperties":false},"reason":{"type":"string"}},"required":["approved"]},"expiresAt":"2126-12-01T10:32:26.194Z","metadata":{"preview":{"type":"calendar_card.v1","version":"v1","data":{"id":null,"seriesId":null,"title":"Standup","startAt":"2027-01-04T08:00:00.000Z","endAt":"2027-01-04T09:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":"FREQ=WEEKLY;COUNT=2","localStart":"2027-01-04T09:00:00+01:00","localEnd":"2027-01-04T10:00:00+01:00","change":"create","state":"proposed"},"actions":[],"text":"Create (the whole series): Standup · Mon, Jan 4, 2027, 9:00 – 10:00 AM (Europe/Berlin, UTC+01:00) · every week on Monday for 2 times"}}}]}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.238+00', 43, '{"type":"CUSTOM","name":"ApprovalDecided","value":{"approvalId":"01a2acc2-5352-70e6-9865-7e288582dfa4","status":"APPROVED"}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.273+00', 44, '{"type":"RUN_STARTED","threadId":"01a2acc2-4b92-7509-b041-1ef3c2a2d222","runId":"01a2acc2-510f-705b-8dbf-3e909754717c","protocolVersion":"1.0"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.273+00', 45, '{"type":"STEP_STARTED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.338+00', 46, '{"type":"TOOL_CALL_RESULT","messageId":"01a2acc2-5240-759d-b45e-73a9e1b46239:result","toolCallId":"01a2acc2-5240-759d-b45e-73a9e1b46239","role":"tool","content":"{\"type\":\"calendar_card.v1\",\"version\":\"v1\",\"data\":{\"id\":\"01a2acc2-53c0-7257-8c1c-8b45c1bd1ed1\",\"seriesId\":\"01a2acc2-53c0-7257-8c1c-8b45c1bd1ed1\",\"title\":\"Standup\",\"startAt\":\"2027-01-04T08:00:00.000Z\",\"endAt\":\"2027-01-04T09:00:00.000Z\",\"timeZone\":\"Europe/Berlin\",\"allDay\":false,\"location\":null,\"description\":null,\"recurrence\":\"FREQ=WEEKLY;COUNT=2\",\"localStart\":\"2027-01-04T09:00:00+01:00\",\"localEnd\":\"2027-01-04T10:00:00+01:00\",\"change\":\"create\",\"state\":\"done\"},\"actions\":[{\"key\":\"undo\",\"label\":\"Undo\"},{\"key\":\"ics\",\"label\":\"Download (.ics)\",\"url\":\"http://127.0.0.1:34059/v1/calendar/events/01a2acc2-53c0-7257-8c1c-8b45c1bd1ed1.ics\"}],\"text\":\"Created (the whole series): Standup · Mon, Jan 4, 2027, 9:00 – 10:00 AM (Europe/Berlin, UTC+01:00) · every week on Monday for 2 times\"}","metadata":{"status":"SUCCEEDED"}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.375+00', 47, '{"type":"ACTIVITY_SNAPSHOT","messageId":"01a2acc2-510f-705b-8dbf-3e909754717c:todos","activityType":"todos","content":{"todos":[{"key":"1","title":"Do what was asked","status":"COMPLETED"}]}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.375+00', 48, '{"type":"STEP_FINISHED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.375+00', 49, '{"type":"STEP_STARTED","stepName":"organization"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.375+00', 50, '{"type":"TEXT_MESSAGE_START","messageId":"01a2acc2-5407-7299-baf4-c6918d0ef299","role":"assistant"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.375+00', 51, '{"type":"TEXT_MESSAGE_CONTENT","messageId":"01a2acc2-5407-7299-baf4-c6918d0ef299","delta":"Done."}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.382+00', 52, '{"type":"TEXT_MESSAGE_END","messageId":"01a2acc2-5407-7299-baf4-c6918d0ef299"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.382+00', 53, '{"type":"STEP_FINISHED","stepName":"organization"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.382+00', 54, '{"type":"RUN_FINISHED","threadId":"01a2acc2-4b92-7509-b041-1ef3c2a2d222","runId":"01a2acc2-510f-705b-8dbf-3e909754717c","outcome":{"type":"success"},"usage":[{"model":"scripted","inputTokens":1634,"outputTokens":8},{"model":"scripted","inputTokens":2599,"outputTokens":32},{"model":"scripted","inputTokens":1537,"outputTokens":2}]}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.434+00', 55, '{"type":"CUSTOM","name":"RunQueued","value":{"messageId":"01a2acc2-5442-74ab-95dc-e8ca68021e56","requestId":"my2uq2b2-5qnufhs3gk-mazczq1hbn"}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.526+00', 56, '{"type":"RUN_STARTED","threadId":"01a2acc2-4b92-7509-b041-1ef3c2a2d222","runId":"01a2acc2-5442-74ab-95dc-ec05bf459010","protocolVersion":"1.0"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.526+00', 57, '{"type":"STEP_STARTED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.582+00', 58, '{"type":"ACTIVITY_SNAPSHOT","messageId":"01a2acc2-5442-74ab-95dc-ec05bf459010:todos","activityType":"todos","content":{"todos":[{"key":"1","title":"Do what was asked","status":"PENDING"}]}}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.582+00', 59, '{"type":"STEP_FINISHED","stepName":"intent"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.582+00', 60, '{"type":"STEP_STARTED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.651+00', 61, '{"type":"TOOL_CALL_START","toolCallId":"01a2acc2-54d8-7385-ad1a-c1b9f710d5a6","toolCallName":"create_calendar_event","parentMessageId":"01a2acc2-54dc-71fb-b53c-61741c41a30e"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.651+00', 62, '{"type":"TOOL_CALL_ARGS","toolCallId":"01a2acc2-54d8-7385-ad1a-c1b9f710d5a6","delta":"{\"title\":\"Lunch with Bo\",\"start\":\"2027-01-15T12:00\"}"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.651+00', 63, '{"type":"TOOL_CALL_END","toolCallId":"01a2acc2-54d8-7385-ad1a-c1b9f710d5a6"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.661+00', 64, '{"type":"STEP_FINISHED","stepName":"execution"}');
INSERT INTO tercet.event VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.661+00', 65, '{"type":"RUN_FINISHED","threadId":"01a2acc2-4b92-7509-b041-1ef3c2a2d222","runId":"01a2acc2-5442-74ab-95dc-ec05bf459010","outcome":{"type":"interrupt","interrupts":[{"id":"01a2acc2-5524-77af-93a6-b1cbf0b7d742","reason":"tool_call","toolCallId":"01a2acc2-54d8-7385-ad1a-c1b9f710d5a6","message":"Create: Lunch with Bo · Fri, Jan 15, 2027, 12:00 – 1:00 PM (Europe/Berlin, UTC+01:00)","responseSchema":{"type":"object","properties":{"approved":{"type":"boolean"},"editedArgs":{"properties":{"title":{"type":"string","minLength":1,"maxLength":300},"start":{"type":"string","maxLength":60,"description":"ISO 8601 wall time such as 2027-01-15T15:00, with no offset unless the user gave one. A date alone if all day."},"end":{"type":"string","maxLength":60,"description":"Like start. For an all-day event, its last day."},"timeZone":{"type":"string","maxLength":100,"description":"An IANA name such as Europe/Berlin. Only if the user names a zone or a place."},"allDay":{"type":"boolean"},"location":{"type":"string","maxLength":300},"description":{"type":"string","maxLength":4000},"recurrence":{"type":"string","maxLength":300,"description":"An RFC 5545 RRULE, daily or slower, such as FREQ=WEEKLY;BYDAY=MO;COUNT=10."}},"type":"object","required":["title","start"],"additionalProperties":false},"reason":{"type":"string"}},"required":["approved"]},"expiresAt":"2126-12-01T10:32:26.660Z","metadata":{"preview":{"type":"calendar_card.v1","version":"v1","data":{"id":null,"seriesId":null,"title":"Lunch with Bo","startAt":"2027-01-15T11:00:00.000Z","endAt":"2027-01-15T12:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":null,"localStart":"2027-01-15T12:00:00+01:00","localEnd":"2027-01-15T13:00:00+01:00","change":"create","state":"proposed"},"actions":[],"text":"Create: Lunch with Bo · Fri, Jan 15, 2027, 12:00 – 1:00 PM (Europe/Berlin, UTC+01:00)"}}}]}}');
INSERT INTO tercet.message VALUES ('01a2acc2-4bcd-77d2-9d1d-c0a1b63fb79f', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.269+00', 1, 0, true, 'USER', NULL, 'What is this? 안녕 😀', NULL, '{01a2acc2-4a52-7096-a0d5-b216f6b044ce}', NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2acc2-4c6e-701b-8729-89384df303e0', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:24.43+00', 2, 0, true, 'USER', NULL, 'Export the report', NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2acc2-4e22-73eb-8c30-278bf14d79fa', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.903+00', 1, 1, true, 'ASSISTANT', 'intent', 'You said: What is this? 안녕 😀', NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2acc2-4efc-71cc-940f-45e791d7a0a7', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.084+00', 2, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2acc2-4efc-71cc-940f-40b9184928d5","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"IILcYZsH","calls":[{"name":"plan","id":"call_941481adbfe0ffae"}]}');
INSERT INTO tercet.message VALUES ('01a2acc2-4f8c-761c-abe0-0431cbcec921', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.228+00', 2, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2acc2-4f8b-7055-be9f-00253210a6cf","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"completed\"}]}"}]', '{"author":"IILcYZsH","calls":[{"name":"export_report","id":"call_c8c61f805c1042dd"},{"name":"update_todos","id":"call_f8dc6199c2170215"}]}');
INSERT INTO tercet.message VALUES ('01a2acc2-5087-733f-9fdd-8107be9f7dfe', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.488+00', 2, 3, true, 'ASSISTANT', 'organization', 'Done.', NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2acc2-510f-705b-8dbf-393737412363', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.615+00', 3, 0, true, 'USER', NULL, 'Standup for two weeks', NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2acc2-5208-725e-b66c-813739161717', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.864+00', 3, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2acc2-5208-725e-b66c-7e783a0143ef","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"IILcYZsH","calls":[{"name":"plan","id":"call_469cbec97c0dd7fa"}]}');
INSERT INTO tercet.message VALUES ('01a2acc2-524a-769c-b4ed-5520a0ea382a', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.93+00', 3, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2acc2-523e-7143-aae3-5c585e2231ec","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"completed\"}]}"}]', '{"author":"IILcYZsH","calls":[{"name":"create_calendar_event","id":"call_3b35d01c989d8d57"},{"name":"update_todos","id":"call_e30dd329ffc09efe"}]}');
INSERT INTO tercet.message VALUES ('01a2acc2-5407-7299-baf4-c6918d0ef299', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.382+00', 3, 3, true, 'ASSISTANT', 'organization', 'Done.', NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2acc2-5442-74ab-95dc-e8ca68021e56', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.434+00', 4, 0, true, 'USER', NULL, 'Lunch with Bo', NULL, NULL, NULL, NULL);
INSERT INTO tercet.message VALUES ('01a2acc2-54af-7420-ab09-a28cac7e380e', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.543+00', 4, 1, false, 'ASSISTANT', 'intent', '', NULL, NULL, '[{"id":"01a2acc2-54ab-7046-88bd-52a3783acd06","index":0,"name":"plan","args":{"todos":["Do what was asked"]},"result":"{\"todos\":[{\"id\":\"1\",\"status\":\"pending\"}]}"}]', '{"author":"IILcYZsH","calls":[{"name":"plan","id":"call_0ec7b4f4b725e672"}]}');
INSERT INTO tercet.message VALUES ('01a2acc2-54dc-71fb-b53c-61741c41a30e', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.588+00', 4, 2, true, 'ASSISTANT', 'execution', '', NULL, NULL, '[{"id":"01a2acc2-54d7-72e2-8e65-7e7e2bfd337f","index":1,"name":"update_todos","args":{"updates":[{"id":"1","status":"completed"}]},"result":null}]', '{"author":"IILcYZsH","calls":[{"name":"create_calendar_event","id":"call_e71c7e3d498f2fa0"},{"name":"update_todos","id":"call_65c22b0d2e13ea92"}]}');
INSERT INTO tercet.migration VALUES (1, 1798000000001, 'Sessions1798000000001');
INSERT INTO tercet.migration VALUES (2, 1798000000002, 'Calendar1798000000002');
INSERT INTO tercet.migration VALUES (3, 1798000000003, 'Storage1798000000003');
INSERT INTO tercet.migration VALUES (4, 1798000000004, 'Summary1798000000004');
INSERT INTO tercet.migration VALUES (5, 1798000000009, 'Admin1798000000009');
INSERT INTO tercet.model_call VALUES ('01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '2026-12-25 10:32:24.654+00', 0, 214, 211, 1396, 9, 'intent', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.062+00', 0, 22, NULL, 1447, 8, 'intent', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.104+00', 1, 123, NULL, 2393, 12, 'execution', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '2026-12-25 10:32:25.435+00', 2, 44, 43, 1344, 2, 'organization', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.846+00', 0, 18, NULL, 1634, 8, 'intent', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:25.878+00', 1, 40, NULL, 2599, 32, 'execution', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2acc2-510f-705b-8dbf-3e909754717c', '2026-12-25 10:32:26.362+00', 2, 13, 13, 1537, 2, 'organization', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.512+00', 0, 27, NULL, 1825, 8, 'intent', 'scripted');
INSERT INTO tercet.model_call VALUES ('01a2acc2-5442-74ab-95dc-ec05bf459010', '2026-12-25 10:32:26.566+00', 1, 17, NULL, 2809, 25, 'execution', 'scripted');
INSERT INTO tercet.rate_limit VALUES ('', 'local', '2026-12-25 10:33:24.214463+00', 4);
INSERT INTO tercet.run VALUES ('01a2acc2-4bcd-77d2-9d1d-c5b0e4602480', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '2026-12-25 10:32:24.269+00', '2026-12-25 10:32:24.269+00', '2026-12-25 10:32:24.269+00', NULL, NULL, '2026-12-25 10:32:24.903+00', NULL, '2026-12-25 10:32:24.903+00', NULL, '01a2acc2-4e22-73eb-8c30-278bf14d79fa', 1, 1, 3, 0, 1, 13, 406, 0, 'COMPLETED', 'organization', '', 'local', 'my2uq0gw-h7tejpua53-tjiwbfmr7l', NULL, 'Europe/Berlin', 'en', '{"userId":"local","admin":true,"attributes":{}}', NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2acc2-5442-74ab-95dc-ec05bf459010', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '2026-12-25 10:32:26.434+00', '2026-12-25 10:32:26.434+00', '2026-12-25 10:32:26.434+00', NULL, '2126-12-01 10:32:26.66+00', '2026-12-25 10:32:26.543+00', NULL, NULL, NULL, NULL, 4, 1, 4, 0, 55, 65, 173, 0, 'AWAITING_APPROVAL', 'execution', '', 'local', 'my2uq2b2-5qnufhs3gk-mazczq1hbn', NULL, 'Europe/Berlin', 'en', '{"userId":"local","admin":true,"attributes":{}}', NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '2026-12-25 10:32:24.43+00', '2026-12-25 10:32:24.43+00', '2026-12-25 10:32:24.43+00', NULL, NULL, '2026-12-25 10:32:25.422+00', NULL, '2026-12-25 10:32:25.489+00', NULL, '01a2acc2-5087-733f-9fdd-8107be9f7dfe', 2, 1, 8, 0, 2, 31, 520, 0, 'COMPLETED', 'organization', '', 'local', 'my2uq0p8-8lnrxf78tf-mse3dqbb3w', NULL, 'Europe/Berlin', 'en', '{"userId":"local","admin":true,"attributes":{}}', NULL, NULL, NULL);
INSERT INTO tercet.run VALUES ('01a2acc2-510f-705b-8dbf-3e909754717c', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '2026-12-25 10:32:25.615+00', '2026-12-25 10:32:25.615+00', '2026-12-25 10:32:26.238+00', NULL, NULL, '2026-12-25 10:32:26.346+00', NULL, '2026-12-25 10:32:26.382+00', NULL, '01a2acc2-5407-7299-baf4-c6918d0ef299', 3, 3, 9, 0, 32, 54, 630, 0, 'COMPLETED', 'organization', '', 'local', 'my2uq1mm-thybcqroaq-aiu6kf2x9o', NULL, 'Europe/Berlin', 'en', '{"userId":"local","admin":true,"attributes":{}}', NULL, NULL, NULL);
INSERT INTO tercet.session VALUES ('01a2acc2-4b92-7509-b041-1ef3c2a2d222', '2026-12-25 10:32:24.269+00', '2026-12-25 10:32:26.434+00', '2026-12-25 10:32:24.269+00', 4, 65, 0, '{01a2acc2-5442-74ab-95dc-ec05bf459010}', '', 'local', NULL, 'What is this? 안녕 😀', 'Europe/Berlin', 'en');
INSERT INTO tercet.todo VALUES ('01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', 0, 'Do what was asked', 'COMPLETED');
INSERT INTO tercet.todo VALUES ('01a2acc2-510f-705b-8dbf-3e909754717c', 0, 'Do what was asked', 'COMPLETED');
INSERT INTO tercet.todo VALUES ('01a2acc2-5442-74ab-95dc-ec05bf459010', 0, 'Do what was asked', 'PENDING');
INSERT INTO tercet.tool_call VALUES ('01a2acc2-4f8b-7055-be9f-04e33eab9a16', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-4c6e-701b-8729-8d5aa8e6c5ca', '01a2acc2-4f8c-761c-abe0-0431cbcec921', NULL, '2026-12-25 10:32:25.234+00', '2026-12-25 10:32:25.264+00', 2, 0, 0, false, false, 'export_report', 'read', 'SUCCEEDED', '{}', NULL, NULL, '{"type":"stored_result_card.v1","version":"v1","data":{"resultId":"01a2acc2-4f8b-7055-be9f-04e33eab9a16","size":4800,"state":"STORED","note":"This is only the beginning of a result of 4800 bytes. Call read_tool_result to read on, or to search it.","beginning":"One line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the "},"actions":[],"text":"One line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line of the report.\nOne line… (This is only the beginning of a result of 4800 bytes.)"}', '{"blobId":"01a2acc2-4fe0-735b-8d94-42697b08bd63","storageBucket":"disk","storagePath":"results/01a2acc2-4fe0-735b-8d94-42697b08bd63","payloadSha256":"a9aefbde745443b4f8d2e1a16aada8055d526bcb13fcb9ee0f84fb75950d2fff","size":4800,"mimeType":"text/plain; charset=utf-8"}', '{}', NULL);
INSERT INTO tercet.tool_call VALUES ('01a2acc2-5240-759d-b45e-73a9e1b46239', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-510f-705b-8dbf-3e909754717c', '01a2acc2-524a-769c-b4ed-5520a0ea382a', '01a2acc2-5352-70e6-9865-7e288582dfa4', '2026-12-25 10:32:26.273+00', '2026-12-25 10:32:26.338+00', 3, 0, 0, false, true, 'create_calendar_event', 'database', 'SUCCEEDED', '{"title":"Standup","start":"2027-01-04T09:00","recurrence":"FREQ=WEEKLY;COUNT=2"}', NULL, NULL, '{"type":"calendar_card.v1","version":"v1","data":{"id":"01a2acc2-53c0-7257-8c1c-8b45c1bd1ed1","seriesId":"01a2acc2-53c0-7257-8c1c-8b45c1bd1ed1","title":"Standup","startAt":"2027-01-04T08:00:00.000Z","endAt":"2027-01-04T09:00:00.000Z","timeZone":"Europe/Berlin","allDay":false,"location":null,"description":null,"recurrence":"FREQ=WEEKLY;COUNT=2","localStart":"2027-01-04T09:00:00+01:00","localEnd":"2027-01-04T10:00:00+01:00","change":"create","state":"done"},"actions":[{"key":"undo","label":"Undo"},{"key":"ics","label":"Download (.ics)","url":"http://127.0.0.1:34059/v1/calendar/events/01a2acc2-53c0-7257-8c1c-8b45c1bd1ed1.ics"}],"text":"Created (the whole series): Standup · Mon, Jan 4, 2027, 9:00 – 10:00 AM (Europe/Berlin, UTC+01:00) · every week on Monday for 2 times"}', NULL, '{}', NULL);
INSERT INTO tercet.tool_call VALUES ('01a2acc2-54d8-7385-ad1a-c1b9f710d5a6', '01a2acc2-4b92-7509-b041-1ef3c2a2d222', '01a2acc2-5442-74ab-95dc-ec05bf459010', '01a2acc2-54dc-71fb-b53c-61741c41a30e', '01a2acc2-5524-77af-93a6-b1cbf0b7d742', NULL, NULL, 4, 0, 0, false, true, 'create_calendar_event', 'database', 'PENDING', '{"title":"Lunch with Bo","start":"2027-01-15T12:00"}', NULL, NULL, NULL, NULL, '{}', NULL);
INSERT INTO tercet.url_key VALUES ('\x290b5db74b7bb3d899dccf960bfe137083ec9e261db6cffcb52aa7dafd08b985');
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
