-- What pg_dump gives for the tables that the first release made, without its settings. Never rewrite it.
CREATE TABLE public.employee_accounts (
    agent text NOT NULL,
    account text NOT NULL
);
CREATE TABLE public.employee_format (
    version integer NOT NULL
);
CREATE TABLE public.employee_holds (
    agent text NOT NULL,
    id text NOT NULL,
    state text NOT NULL,
    hold text NOT NULL
);
CREATE TABLE public.employee_tasks (
    agent text NOT NULL,
    task text NOT NULL,
    spent text NOT NULL
);
INSERT INTO public.employee_accounts VALUES ('agent', '{"currency":"USD","spent":"8","held":"1","day":{"start":1799020800,"spent":"8"},"week":{"start":1799020800,"spent":"8"},"month":{"start":1798761600,"spent":"8"}}');
INSERT INTO public.employee_accounts VALUES ('other', '{"currency":"USD","spent":"8","held":"1","day":{"start":1799020800,"spent":"8"},"week":{"start":1799020800,"spent":"8"},"month":{"start":1798761600,"spent":"8"}}');
INSERT INTO public.employee_format VALUES (1);
INSERT INTO public.employee_holds VALUES ('agent', 'settled', 'settled', '{"id":"settled","task_id":"b","amount":"1","since":"2027-01-04T18:16:54.370625Z","state":"settled","cost":"2"}');
INSERT INTO public.employee_holds VALUES ('agent', 'released', 'released', '{"id":"released","amount":"1","since":"2027-01-04T18:16:54.395204Z","state":"released"}');
INSERT INTO public.employee_holds VALUES ('agent', 'open', 'open', '{"id":"open","task_id":"b","amount":"1","since":"2027-01-04T18:16:54.418334Z","state":"open"}');
INSERT INTO public.employee_holds VALUES ('other', 'settled', 'settled', '{"id":"settled","task_id":"b","amount":"1","since":"2027-01-04T18:16:54.452204Z","state":"settled","cost":"2"}');
INSERT INTO public.employee_holds VALUES ('other', 'released', 'released', '{"id":"released","amount":"1","since":"2027-01-04T18:16:54.476621Z","state":"released"}');
INSERT INTO public.employee_holds VALUES ('other', 'open', 'open', '{"id":"open","task_id":"b","amount":"1","since":"2027-01-04T18:16:54.499114Z","state":"open"}');
INSERT INTO public.employee_tasks VALUES ('agent', 'a', '5');
INSERT INTO public.employee_tasks VALUES ('agent', 'b', '3');
INSERT INTO public.employee_tasks VALUES ('agent', 'c', '1');
INSERT INTO public.employee_tasks VALUES ('other', 'a', '5');
INSERT INTO public.employee_tasks VALUES ('other', 'b', '3');
INSERT INTO public.employee_tasks VALUES ('other', 'c', '1');
ALTER TABLE ONLY public.employee_accounts
    ADD CONSTRAINT employee_accounts_pkey PRIMARY KEY (agent);
ALTER TABLE ONLY public.employee_holds
    ADD CONSTRAINT employee_holds_pkey PRIMARY KEY (agent, id);
ALTER TABLE ONLY public.employee_tasks
    ADD CONSTRAINT employee_tasks_pkey PRIMARY KEY (agent, task);
CREATE INDEX employee_open_holds ON public.employee_holds USING btree (agent) WHERE (state = 'open'::text);
