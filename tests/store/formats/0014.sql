BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0014');
CREATE TABLE aliases (
	id TEXT NOT NULL, 
	posting_id TEXT NOT NULL, 
	CONSTRAINT pk_aliases PRIMARY KEY (id), 
	CONSTRAINT fk_aliases_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id)
);
CREATE TABLE application_steps (
	application_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	stage TEXT NOT NULL, 
	at TEXT, 
	note TEXT, 
	CONSTRAINT pk_application_steps PRIMARY KEY (application_id, position), 
	CONSTRAINT fk_application_steps_application_id FOREIGN KEY(application_id) REFERENCES applications (id) ON DELETE CASCADE
);
INSERT INTO "application_steps" VALUES(1,0,'applied','"2027-01-04T10:55:31Z"','through a referral');
INSERT INTO "application_steps" VALUES(1,1,'interviewing','"2027-01-04T10:55:32Z"',NULL);
INSERT INTO "application_steps" VALUES(2,0,'applied','"2026-11-17T00:00:00Z"',NULL);
INSERT INTO "application_steps" VALUES(2,1,'interviewing',NULL,NULL);
CREATE TABLE applications (
	id INTEGER NOT NULL, 
	posting_id TEXT, 
	url_id TEXT, 
	company TEXT, 
	title TEXT, 
	url TEXT, 
	applied_at TEXT, 
	channel TEXT, 
	stage TEXT NOT NULL, 
	next_step TEXT, 
	next_step_on TEXT, 
	deadline TEXT, 
	contacts TEXT, 
	pay TEXT, 
	cv_version TEXT, 
	extra TEXT DEFAULT '{}' NOT NULL, 
	CONSTRAINT pk_applications PRIMARY KEY (id), 
	CONSTRAINT uq_applications_posting_id UNIQUE (posting_id), 
	CONSTRAINT fk_applications_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id)
);
INSERT INTO "applications" VALUES(1,'ugen7jbh76mx','ugen7jbh76mx','Quillmark','Data Engineer','https://job-boards.greenhouse.io/quillmark/jobs/101','"2027-01-04T10:55:31Z"','greenhouse','interviewing',NULL,NULL,NULL,NULL,NULL,NULL,'{}');
INSERT INTO "applications" VALUES(2,NULL,NULL,'Kestrow Systems','Data Analyst',NULL,'"2026-11-17T00:00:00Z"',NULL,'interviewing',NULL,NULL,NULL,NULL,NULL,NULL,'{}');
CREATE TABLE boards (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	source TEXT NOT NULL, 
	slug TEXT NOT NULL, 
	url TEXT NOT NULL, 
	company TEXT, 
	kind INTEGER NOT NULL, 
	watched BOOLEAN NOT NULL, 
	configured BOOLEAN NOT NULL, 
	discovers BOOLEAN NOT NULL, 
	starred BOOLEAN NOT NULL, 
	careers_url TEXT, 
	cursor TEXT, 
	validator TEXT, 
	outcome TEXT, 
	reason TEXT, 
	listed INTEGER NOT NULL, 
	had_postings BOOLEAN NOT NULL, 
	read_at BIGINT, 
	good_at BIGINT, 
	due_at BIGINT, 
	failing_since BIGINT, 
	problem TEXT, 
	problem_seconds INTEGER NOT NULL, 
	fill_rates TEXT NOT NULL, 
	shortfall INTEGER DEFAULT '0' NOT NULL, 
	shortfall_reads INTEGER DEFAULT '0' NOT NULL, 
	paused BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_boards PRIMARY KEY (id), 
	CONSTRAINT uq_boards_key UNIQUE ("key")
);
INSERT INTO "boards" VALUES(1,'greenhouse:quillmark','greenhouse','quillmark','https://job-boards.greenhouse.io/quillmark',NULL,5,1,0,0,0,NULL,NULL,'{"url":"https://boards-api.greenhouse.io/v1/boards/quillmark/jobs?pay_transparency=true","fingerprint":"oku7pc7jayci","expires_at":"2027-01-11T10:55:30Z","etag":"W/\"0e4a34dfaf821f294018622823614840\"","last_modified":null}','ok',NULL,4,1,1799060130,1799060130,1799060250,NULL,NULL,0,'{}',0,0,0);
INSERT INTO "boards" VALUES(2,'lever:tarnwick','lever','tarnwick','https://jobs.lever.co/tarnwick',NULL,5,1,0,0,0,NULL,NULL,'{"url":"https://api.lever.co/v0/postings/tarnwick?mode=json","fingerprint":"lvowp5hd653y","expires_at":"2027-01-11T10:55:30Z","etag":"W/\"8b358ed64f5d4723be9dfbd892c092bd\"","last_modified":null}','ok',NULL,3,1,1799060130,1799060130,1799060250,NULL,NULL,0,'{}',0,0,0);
INSERT INTO "boards" VALUES(3,'ashby:orrin','ashby','orrin','https://jobs.ashbyhq.com/orrin',NULL,5,1,0,0,0,NULL,NULL,'{"url":"https://api.ashbyhq.com/posting-api/job-board/orrin?includeCompensation=true","fingerprint":"uxnfuxcrwxzz","expires_at":"2027-01-11T10:55:30Z","etag":"W/\"54b74de5d45742d17657d9f9aac0242d\"","last_modified":null}','ok',NULL,2,1,1799060130,1799060130,1799060250,NULL,NULL,0,'{}',0,0,0);
INSERT INTO "boards" VALUES(4,'workday:velmora.wd5/careers','workday','velmora.wd5/Careers','https://velmora.wd5.myworkdayjobs.com/Careers',NULL,5,1,0,0,0,NULL,NULL,'{"url":"https://velmora.wd5.myworkdayjobs.com/wday/cxs/velmora/Careers/jobs","fingerprint":"qa5x3rs6ddzt","expires_at":"2027-01-04T16:55:30Z","etag":null,"last_modified":null}','ok',NULL,2,1,1799060130,1799060130,1799060730,NULL,NULL,0,'{}',0,0,0);
CREATE TABLE bursts (
	slot TEXT NOT NULL, 
	paid_until BIGINT NOT NULL, 
	CONSTRAINT pk_bursts PRIMARY KEY (slot)
);
INSERT INTO "bursts" VALUES('workday-wd5',1799060132);
CREATE TABLE changes (
	id INTEGER NOT NULL, 
	made_at BIGINT NOT NULL, 
	description TEXT NOT NULL, 
	"before" TEXT NOT NULL, 
	"after" TEXT NOT NULL, 
	undoes INTEGER, 
	is_undone BOOLEAN NOT NULL, 
	CONSTRAINT pk_changes PRIMARY KEY (id)
);
INSERT INTO "changes" VALUES(1,1799060131,'Marked applied: Data Engineer at Quillmark','[{"type":"decision","posting_id":"ugen7jbh76mx","decision":null,"decided_at":null,"application":null,"skip_reason":null},{"type":"note","posting_id":"ugen7jbh76mx","note":null}]','[{"type":"decision","posting_id":"ugen7jbh76mx","decision":"applied","decided_at":"2027-01-04T10:55:31Z","application":{"company":"Quillmark","title":"Data Engineer","url":"https://job-boards.greenhouse.io/quillmark/jobs/101","url_id":"ugen7jbh76mx","posting_id":"ugen7jbh76mx","applied_at":"2027-01-04T10:55:31Z","channel":"greenhouse","stage":"applied","id":1,"history":[{"stage":"applied","at":"2027-01-04T10:55:31Z","note":"through a referral"}],"next_step":null,"next_step_on":null,"deadline":null,"contacts":null,"pay":null,"cv_version":null,"extra":{}},"skip_reason":null},{"type":"note","posting_id":"ugen7jbh76mx","note":"through a referral"}]',NULL,0);
INSERT INTO "changes" VALUES(2,1799060132,'Marked interviewing: Data Engineer at Quillmark','[{"type":"decision","posting_id":"ugen7jbh76mx","decision":"applied","decided_at":"2027-01-04T10:55:31Z","application":{"company":"Quillmark","title":"Data Engineer","url":"https://job-boards.greenhouse.io/quillmark/jobs/101","url_id":"ugen7jbh76mx","posting_id":"ugen7jbh76mx","applied_at":"2027-01-04T10:55:31Z","channel":"greenhouse","stage":"applied","id":1,"history":[{"stage":"applied","at":"2027-01-04T10:55:31Z","note":"through a referral"}],"next_step":null,"next_step_on":null,"deadline":null,"contacts":null,"pay":null,"cv_version":null,"extra":{}},"skip_reason":null}]','[{"type":"decision","posting_id":"ugen7jbh76mx","decision":"interviewing","decided_at":"2027-01-04T10:55:32Z","application":{"company":"Quillmark","title":"Data Engineer","url":"https://job-boards.greenhouse.io/quillmark/jobs/101","url_id":"ugen7jbh76mx","posting_id":"ugen7jbh76mx","applied_at":"2027-01-04T10:55:31Z","channel":"greenhouse","stage":"interviewing","id":1,"history":[{"stage":"applied","at":"2027-01-04T10:55:31Z","note":"through a referral"},{"stage":"interviewing","at":"2027-01-04T10:55:32Z","note":null}],"next_step":null,"next_step_on":null,"deadline":null,"contacts":null,"pay":null,"cv_version":null,"extra":{}},"skip_reason":null}]',NULL,0);
INSERT INTO "changes" VALUES(3,1799060132,'Marked starred: Pricing Analyst at Tarnwick','[{"type":"decision","posting_id":"odgvi6cgqbxg","decision":null,"decided_at":null,"application":null,"skip_reason":null}]','[{"type":"decision","posting_id":"odgvi6cgqbxg","decision":"starred","decided_at":"2027-01-04T10:55:32Z","application":null,"skip_reason":null}]',NULL,0);
INSERT INTO "changes" VALUES(4,1799060133,'Marked skipped: QA Engineer at Orrin','[{"type":"decision","posting_id":"ypg4gtkkuahq","decision":null,"decided_at":null,"application":null,"skip_reason":null},{"type":"note","posting_id":"ypg4gtkkuahq","note":null}]','[{"type":"decision","posting_id":"ypg4gtkkuahq","decision":"skipped","decided_at":"2027-01-04T10:55:33Z","application":null,"skip_reason":null},{"type":"note","posting_id":"ypg4gtkkuahq","note":"too far"}]',NULL,0);
INSERT INTO "changes" VALUES(5,1799060134,'Imported 1 application','[{"type":"application","number":2,"job":["Kestrow Systems","Data Analyst",null],"application":null,"new_job":null}]','[{"type":"application","number":2,"job":["Kestrow Systems","Data Analyst",null],"application":{"company":"Kestrow Systems","title":"Data Analyst","url":null,"url_id":null,"posting_id":null,"applied_at":"2026-11-17T00:00:00Z","channel":null,"stage":"interviewing","id":2,"history":[{"stage":"applied","at":"2026-11-17T00:00:00Z","note":null},{"stage":"interviewing","at":null,"note":null}],"next_step":null,"next_step_on":null,"deadline":null,"contacts":null,"pay":null,"cv_version":null,"extra":{}},"new_job":null}]',NULL,0);
CREATE TABLE channels (
	name TEXT NOT NULL, 
	sent_at BIGINT, 
	fingerprint TEXT, 
	failed_at BIGINT, 
	failures INTEGER NOT NULL, 
	CONSTRAINT pk_channels PRIMARY KEY (name)
);
INSERT INTO "channels" VALUES('email',1799060131,NULL,NULL,0);
CREATE TABLE claude_batched (
	posting_id TEXT NOT NULL, 
	batch_id TEXT NOT NULL, 
	call_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	text_id TEXT, 
	prompt_hash TEXT NOT NULL, 
	CONSTRAINT pk_claude_batched PRIMARY KEY (posting_id), 
	CONSTRAINT fk_claude_batched_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id) ON DELETE CASCADE, 
	CONSTRAINT fk_claude_batched_call_id FOREIGN KEY(call_id) REFERENCES claude_calls (id)
);
CREATE TABLE claude_calls (
	id INTEGER NOT NULL, 
	made_at BIGINT NOT NULL, 
	model TEXT NOT NULL, 
	cost FLOAT NOT NULL, 
	input_tokens INTEGER, 
	cached_tokens INTEGER, 
	output_tokens INTEGER, 
	CONSTRAINT pk_claude_calls PRIMARY KEY (id)
);
CREATE TABLE claude_fault (
	kind TEXT NOT NULL, 
	message TEXT NOT NULL, 
	since BIGINT NOT NULL, 
	on_site TEXT, 
	CONSTRAINT pk_claude_fault PRIMARY KEY (kind)
);
CREATE TABLE claude_rescores (
	posting_id TEXT NOT NULL, 
	prompt_hash TEXT NOT NULL, 
	CONSTRAINT pk_claude_rescores PRIMARY KEY (posting_id), 
	CONSTRAINT fk_claude_rescores_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id) ON DELETE CASCADE
);
CREATE TABLE cluster_members (
	posting_id TEXT NOT NULL, 
	cluster_id TEXT NOT NULL, 
	CONSTRAINT pk_cluster_members PRIMARY KEY (posting_id), 
	CONSTRAINT fk_cluster_members_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id)
)
 WITHOUT ROWID

;
INSERT INTO "cluster_members" VALUES('2goy2waxlswn','2goy2waxlswn');
INSERT INTO "cluster_members" VALUES('pjwluaetb6pg','2goy2waxlswn');
CREATE TABLE cluster_state (
	id INTEGER NOT NULL, 
	revision BIGINT NOT NULL, 
	rules INTEGER NOT NULL, 
	provider TEXT, 
	model TEXT, 
	settings TEXT, 
	CONSTRAINT pk_cluster_state PRIMARY KEY (id)
);
INSERT INTO "cluster_state" VALUES(1,7,4,'hashed','bag-of-tokens-4096','4 0.88 hashed');
CREATE TABLE deferred_mail (
	recipient TEXT NOT NULL, 
	message_id TEXT NOT NULL, 
	message TEXT NOT NULL, 
	deferred_at BIGINT NOT NULL, 
	CONSTRAINT pk_deferred_mail PRIMARY KEY (recipient, message_id)
);
CREATE TABLE deliveries (
	posting_id TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	sent_at BIGINT NOT NULL, 
	refused BOOLEAN, 
	CONSTRAINT pk_deliveries PRIMARY KEY (posting_id, channel), 
	CONSTRAINT fk_deliveries_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id)
)
 WITHOUT ROWID

;
INSERT INTO "deliveries" VALUES('2goy2waxlswn','email',1799060131,NULL);
INSERT INTO "deliveries" VALUES('3i5jgpeydsfx','email',1799060131,NULL);
INSERT INTO "deliveries" VALUES('7bhnmy7tgnit','email',1799060131,NULL);
INSERT INTO "deliveries" VALUES('odgvi6cgqbxg','email',1799060131,NULL);
INSERT INTO "deliveries" VALUES('pjwluaetb6pg','email',1799060131,NULL);
INSERT INTO "deliveries" VALUES('ti2mmpzq2svn','email',1799060131,NULL);
INSERT INTO "deliveries" VALUES('ugen7jbh76mx','email',1799060131,NULL);
INSERT INTO "deliveries" VALUES('ypg4gtkkuahq','email',1799060131,NULL);
CREATE TABLE dictionaries (
	employer TEXT NOT NULL, 
	body BLOB NOT NULL, 
	CONSTRAINT pk_dictionaries PRIMARY KEY (employer)
);
INSERT INTO "dictionaries" VALUES('orrin',X'28B52FFD208CED020042C5131CB01773C092244E4C96A4B02DD20411697F4E2EC7B857E010753215019CA92B29E1C650DA2017E8AA8E85AB5EF0A70F7AABB4920FCFC4B2BF8D0FA0010703BC5D441C355F562C06E7B777A634F207030081287E28011E0CB401');
INSERT INTO "dictionaries" VALUES('quillmark',X'28B52FFD20A87503008286171FB0271D0C250C6ED35A22CBB1E5664C4A421EC0900784F62583DD94604A2002691DC8E0C3F6FB39071010281667FAC6B71C3BA68190D6816EA8CD6EC8B335F1EB3BBC5351E4E48858E6CDB633A2524515CEF0267D0B726EF66C9016FA03040009C160E8BAC108F060A00D');
INSERT INTO "dictionaries" VALUES('velmora',X'28B52FFD204841020020202020202020203C703E4173206F757220436C61696D7320416E616C79737420796F75206D6F766520667265696768742064617461207769746820507974686F6E2E203C2F703E');
INSERT INTO "dictionaries" VALUES('tarnwick',X'28B52FFD600A00CD0300A247181A70376E1048B9F8DE424214423C871243C0424BDD0D03802A7E019DB902449E45C65CE79D7C72703C5A4CBD9B2370E66A5AC019110A8A6290A29C58A6FA1D57AD8763237AABA4C98567C20C77ECBDDB5BB8C6D3EA513ECE8EBD190629265154FE0700CBD9A979C3BAD1E0EA04A94F48409420CC00DA');
CREATE TABLE directories (
	id INTEGER NOT NULL, 
	location TEXT NOT NULL, 
	checksum TEXT, 
	sources_hash TEXT, 
	checked_at BIGINT, 
	updated_at BIGINT, 
	problem TEXT, 
	boards INTEGER DEFAULT '0' NOT NULL, 
	unknown TEXT DEFAULT '{}' NOT NULL, 
	unusable INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_directories PRIMARY KEY (id), 
	CONSTRAINT uq_directories_location UNIQUE (location)
);
CREATE TABLE directory (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	source TEXT NOT NULL, 
	slug TEXT NOT NULL, 
	url TEXT NOT NULL, 
	company TEXT, 
	search_text TEXT NOT NULL, 
	CONSTRAINT pk_directory PRIMARY KEY (id), 
	CONSTRAINT uq_directory_key UNIQUE ("key")
);
CREATE TABLE directory_entries (
	board_id INTEGER NOT NULL, 
	directory_id INTEGER NOT NULL, 
	CONSTRAINT pk_directory_entries PRIMARY KEY (board_id, directory_id), 
	CONSTRAINT fk_directory_entries_board_id FOREIGN KEY(board_id) REFERENCES directory (id) ON DELETE CASCADE, 
	CONSTRAINT fk_directory_entries_directory_id FOREIGN KEY(directory_id) REFERENCES directories (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE drafts (
	posting_id TEXT NOT NULL, 
	made_at BIGINT NOT NULL, 
	reply TEXT NOT NULL, 
	CONSTRAINT pk_drafts PRIMARY KEY (posting_id)
);
CREATE TABLE fetch_requests (
	posting_id TEXT NOT NULL, 
	CONSTRAINT pk_fetch_requests PRIMARY KEY (posting_id), 
	CONSTRAINT fk_fetch_requests_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id)
);
CREATE TABLE looks (
	"key" TEXT NOT NULL, 
	backend TEXT NOT NULL, 
	promise INTEGER NOT NULL, 
	due_at BIGINT, 
	looked_at BIGINT, 
	outcome TEXT, 
	reason TEXT, 
	summary TEXT, 
	validator TEXT, 
	matched_at BIGINT, 
	was_returned BOOLEAN NOT NULL, 
	CONSTRAINT pk_looks PRIMARY KEY ("key")
)
 WITHOUT ROWID

;
CREATE TABLE node_jobs (
	id TEXT NOT NULL, 
	config TEXT NOT NULL, 
	state TEXT NOT NULL, 
	messages TEXT NOT NULL, 
	CONSTRAINT pk_node_jobs PRIMARY KEY (id)
);
CREATE TABLE node_reports (
	job_id TEXT NOT NULL, 
	board_id INTEGER NOT NULL, 
	report TEXT NOT NULL, 
	CONSTRAINT pk_node_reports PRIMARY KEY (job_id, board_id), 
	CONSTRAINT fk_node_reports_job_id FOREIGN KEY(job_id) REFERENCES node_jobs (id) ON DELETE CASCADE
);
CREATE TABLE pauses (
	slot TEXT NOT NULL, 
	until BIGINT NOT NULL, 
	reason TEXT NOT NULL, 
	began_at BIGINT, 
	CONSTRAINT pk_pauses PRIMARY KEY (slot)
);
CREATE TABLE pending_blocks (
	block BIGINT NOT NULL, 
	CONSTRAINT pk_pending_blocks PRIMARY KEY (block)
);
CREATE TABLE plain_texts (
	id TEXT NOT NULL, 
	body BLOB NOT NULL, 
	CONSTRAINT pk_plain_texts PRIMARY KEY (id), 
	CONSTRAINT fk_plain_texts_id FOREIGN KEY(id) REFERENCES texts (id) ON DELETE CASCADE
);
CREATE TABLE postings (
	id TEXT NOT NULL, 
	alias TEXT, 
	board_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	kind INTEGER NOT NULL, 
	first_seen_at BIGINT NOT NULL, 
	delisted_at BIGINT, 
	delisted_reason TEXT, 
	closed_at BIGINT, 
	revision BIGINT NOT NULL, 
	repost_of TEXT, 
	content_key TEXT, 
	sibling_key TEXT, 
	filtered TEXT, 
	profile_hash TEXT NOT NULL, 
	recheck_at BIGINT, 
	text_id TEXT, 
	description_pending BOOLEAN NOT NULL, 
	text_failures INTEGER NOT NULL, 
	text_failed_at BIGINT, 
	backlog BOOLEAN NOT NULL, 
	verdict TEXT, 
	score INTEGER, 
	fit INTEGER NOT NULL, 
	priority FLOAT DEFAULT '0' NOT NULL, 
	reasoning TEXT, 
	to_check TEXT DEFAULT '[]' NOT NULL, 
	criteria_score INTEGER, 
	claude_score INTEGER, 
	claude_failures INTEGER NOT NULL, 
	claude_season TEXT, 
	role_tag TEXT, 
	skills_llm TEXT NOT NULL, 
	decision TEXT, 
	skip_reason TEXT, 
	note TEXT, 
	decided_at BIGINT, 
	shown_at BIGINT, 
	sent_at BIGINT, 
	source_id TEXT NOT NULL, 
	title TEXT NOT NULL, 
	url TEXT NOT NULL, 
	company TEXT, 
	location TEXT, 
	posted_at BIGINT, 
	posted_before BIGINT, 
	deadline TEXT, 
	department TEXT, 
	employment_type TEXT, 
	seniority TEXT, 
	workplace TEXT, 
	countries TEXT NOT NULL, 
	pay TEXT, 
	sponsorship TEXT NOT NULL, 
	apply_url TEXT, 
	edition TEXT, 
	is_excerpt BOOLEAN NOT NULL, 
	citizenship BOOLEAN NOT NULL, 
	term TEXT, 
	degrees TEXT DEFAULT '[]' NOT NULL, 
	personal_url TEXT, 
	facts TEXT NOT NULL, 
	facts_pending BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_postings PRIMARY KEY (id), 
	CONSTRAINT fk_postings_board_id FOREIGN KEY(board_id) REFERENCES boards (id)
);
INSERT INTO "postings" VALUES('7bhnmy7tgnit',NULL,3,'ashby',5,1799060130,NULL,NULL,NULL,1,NULL,'fp3ov4o2fa22','7z64lxzsieyp',NULL,'4y7f.gryvhj',NULL,'5e04ade8c8804903d77a',0,0,NULL,1,'queued',85,85,8.49766509053199143881e+01,NULL,'[]',NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,NULL,NULL,1799060131,1799060131,'c3ea99f8-6b2f-4a74-af41-45bb245155ff','Büro Analyst (m/w/d)','https://jobs.ashbyhq.com/orrin/c3ea99f8-6b2f-4a74-af41-45bb245155ff','Orrin','München',1796083200,NULL,NULL,'General','FullTime',NULL,NULL,'[]',NULL,'unknown',NULL,NULL,0,0,NULL,'[]',NULL,'{"places":[{"text":"München","country":"DE","region":null,"city":"Munich","latitude":48.137,"longitude":11.575}],"countries":["DE"],"remote":false,"employment_type":"full_time","employment_types":["full_time"],"skills_base":["python"],"skills_extended":["Python"],"link":["https://jobs.ashbyhq.com/orrin/c3ea99f8-6b2f-4a74-af41-45bb245155ff","ashby","ats_direct",95],"evidence":{"countries":"München","employment_type":"FullTime"}}',0);
INSERT INTO "postings" VALUES('ypg4gtkkuahq',NULL,3,'ashby',5,1799060130,NULL,NULL,NULL,1,NULL,'hdwml4mgpuf5','ce3joui7kphe',NULL,'4y7f.gryvhj',NULL,'d78105903f77f9501084',0,0,NULL,1,'queued',85,85,8.49766509053199143881e+01,NULL,'[]',NULL,NULL,0,NULL,NULL,'[]','skipped',NULL,'too far',1799060133,1799060131,1799060131,'f32828ac-ecb4-482c-87ea-a554d2e1db74','QA Engineer','https://jobs.ashbyhq.com/orrin/f32828ac-ecb4-482c-87ea-a554d2e1db74','Orrin','Toronto',1796083200,NULL,NULL,'General','FullTime',NULL,NULL,'[]',NULL,'unknown',NULL,NULL,0,0,NULL,'[]',NULL,'{"places":[{"text":"Toronto","country":"CA","region":null,"city":"Toronto","latitude":43.706,"longitude":-79.399}],"countries":["CA"],"remote":false,"employment_type":"full_time","employment_types":["full_time"],"skills_base":["python"],"skills_extended":["Python"],"link":["https://jobs.ashbyhq.com/orrin/f32828ac-ecb4-482c-87ea-a554d2e1db74","ashby","ats_direct",95],"evidence":{"countries":"Toronto","employment_type":"FullTime"}}',0);
INSERT INTO "postings" VALUES('ugen7jbh76mx',NULL,1,'greenhouse',5,1799060130,NULL,NULL,NULL,4,NULL,'hcgjmwtklnr5','hvykixldzsfr',NULL,'4y7f.gryvhj',NULL,'dc99b31bd8c74857e3e6',0,0,NULL,1,'queued',92,92,9.19766509053199285937e+01,NULL,'[]',NULL,NULL,0,NULL,NULL,'[]','interviewing',NULL,'through a referral',1799060132,1799060131,1799060131,'101','Data Engineer','https://job-boards.greenhouse.io/quillmark/jobs/101','Quillmark','Leeds, UK',1796083200,NULL,NULL,'General',NULL,NULL,NULL,'[]',NULL,'unknown',NULL,'2026-12-01T00:00:00+00:00',0,0,NULL,'[]',NULL,'{"places":[{"text":"Leeds, UK","country":"GB","region":"England","city":"Leeds","latitude":53.796,"longitude":-1.548}],"countries":["GB"],"remote":false,"pay":{"min":41000.0,"max":41000.0,"currency":"GBP","period":"year","evidence":"The salary is £41,000 a year."},"skills_base":["python","dataeng"],"skills_extended":["Data Engineering","Python"],"link":["https://job-boards.greenhouse.io/quillmark/jobs/101","greenhouse","ats_direct",95],"evidence":{"countries":"Leeds, UK","skill:dataeng":"Data Engineer","skill:Data Engineering":"Data Engineer"}}',0);
INSERT INTO "postings" VALUES('pjwluaetb6pg',NULL,1,'greenhouse',5,1799060130,NULL,NULL,NULL,7,NULL,'4yd4ysj7hj7z','6fih3ox7omnr',NULL,'4y7f.gryvhj',NULL,'83fff689cfc8ca2f308e',0,0,NULL,1,'queued',85,85,8.49766509053199143881e+01,NULL,'[]',NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,NULL,NULL,1799060131,1799060131,'102','Platform Engineer','https://job-boards.greenhouse.io/quillmark/jobs/102','Quillmark','Berlin, Germany',1796083200,NULL,NULL,'General',NULL,NULL,NULL,'[]',NULL,'unknown',NULL,'2026-12-01T00:00:00+00:00',0,0,NULL,'[]',NULL,'{"places":[{"text":"Berlin, Germany","country":"DE","region":null,"city":"Berlin","latitude":52.524,"longitude":13.411}],"countries":["DE"],"remote":false,"skills_base":["python"],"skills_extended":["Python"],"link":["https://job-boards.greenhouse.io/quillmark/jobs/102","greenhouse","ats_direct",95],"evidence":{"countries":"Berlin, Germany"}}',0);
INSERT INTO "postings" VALUES('2goy2waxlswn',NULL,1,'greenhouse',5,1799060130,NULL,NULL,NULL,7,NULL,'iyuipwvouxjc','6fih3ox7omnr',NULL,'4y7f.gryvhj',NULL,'83fff689cfc8ca2f308e',0,0,NULL,1,'queued',85,85,8.49766509053199143881e+01,NULL,'[]',NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,NULL,NULL,1799060131,1799060131,'103','Platform Engineer','https://job-boards.greenhouse.io/quillmark/jobs/103','Quillmark','Warsaw, Poland',1796083200,NULL,NULL,'General',NULL,NULL,NULL,'[]',NULL,'unknown',NULL,'2026-12-01T00:00:00+00:00',0,0,NULL,'[]',NULL,'{"places":[{"text":"Warsaw, Poland","country":"PL","region":null,"city":"Warsaw","latitude":52.23,"longitude":21.012}],"countries":["PL"],"remote":false,"skills_base":["python"],"skills_extended":["Python"],"link":["https://job-boards.greenhouse.io/quillmark/jobs/103","greenhouse","ats_direct",95],"evidence":{"countries":"Warsaw, Poland"}}',0);
INSERT INTO "postings" VALUES('agenvrcu4rrf',NULL,1,'greenhouse',5,1799060130,NULL,NULL,NULL,2,NULL,'qae466uaz4ks',NULL,'include_titles: none of "engineer", "analyst"','4y7f.gryvhj',NULL,NULL,1,0,NULL,1,NULL,NULL,0,0.0,NULL,'[]',NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,'104','Office Manager','https://job-boards.greenhouse.io/quillmark/jobs/104','Quillmark','Leeds, UK',1796083200,NULL,NULL,NULL,NULL,NULL,NULL,'[]',NULL,'unknown',NULL,'2026-12-01T00:00:00+00:00',0,0,NULL,'[]',NULL,'{"link":["https://job-boards.greenhouse.io/quillmark/jobs/104","greenhouse","ats_direct",95]}',1);
INSERT INTO "postings" VALUES('ti2mmpzq2svn',NULL,4,'workday',5,1799060130,NULL,NULL,NULL,5,NULL,'kr3cfg5plwkb','i3abumcwwyep',NULL,'4y7f.gryvhj',NULL,'64c9792687e786d1cbef',0,0,NULL,1,'queued',85,85,8.49766509053199143881e+01,NULL,'[]',NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,NULL,NULL,1799060131,1799060131,'R401','Claims Analyst','https://velmora.wd5.myworkdayjobs.com/Careers/job/Austin-TX/Claims-Analyst_R401','Velmora','Austin, TX',1796083200,1796468130,NULL,NULL,'Full time',NULL,NULL,'[]',NULL,'unknown',NULL,NULL,0,0,NULL,'[]',NULL,'{"places":[{"text":"Austin, TX","country":"US","region":"Texas","city":"Austin","latitude":30.267,"longitude":-97.743}],"countries":["US"],"remote":false,"employment_type":"full_time","employment_types":["full_time"],"skills_base":["python"],"skills_extended":["Python"],"link":["https://velmora.wd5.myworkdayjobs.com/Careers/job/Austin-TX/Claims-Analyst_R401","workday","ats_login",70],"evidence":{"countries":"Austin, TX","employment_type":"Full time"}}',0);
INSERT INTO "postings" VALUES('jbknrhqgtyym',NULL,4,'workday',5,1799060130,NULL,NULL,NULL,3,NULL,'bph7fyw4rugv',NULL,'include_titles: none of "engineer", "analyst"','4y7f.gryvhj',NULL,NULL,1,0,NULL,1,NULL,NULL,0,0.0,NULL,'[]',NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,'R402','Nurse','https://velmora.wd5.myworkdayjobs.com/Careers/job/Austin-TX/Nurse_R402','Velmora','Austin, TX',NULL,1796468130,NULL,NULL,NULL,NULL,NULL,'[]',NULL,'unknown',NULL,NULL,0,0,NULL,'[]',NULL,'{"link":["https://velmora.wd5.myworkdayjobs.com/Careers/job/Austin-TX/Nurse_R402","workday","ats_login",70]}',1);
INSERT INTO "postings" VALUES('odgvi6cgqbxg',NULL,2,'lever',5,1799060130,NULL,NULL,NULL,6,NULL,'dgacucopyh5q','osgzmxfl4ndr',NULL,'4y7f.gryvhj',NULL,'6c4526001be3306a37cf',0,0,NULL,1,'queued',86,86,8.59766509053199143829e+01,NULL,'[]',NULL,NULL,0,NULL,NULL,'[]','starred',NULL,NULL,1799060132,1799060131,1799060131,'43974ed7-4066-4207-830f-fd0fed514676','Pricing Analyst','https://jobs.lever.co/tarnwick/43974ed7-4066-4207-830f-fd0fed514676','Tarnwick','Denver, CO',1796083200,NULL,NULL,'General',NULL,NULL,NULL,'[]','{"min":90000.0,"max":110000.0,"currency":"USD","period":"year","evidence":"90000–110000 USD per-year-salary"}','unknown',NULL,NULL,0,0,NULL,'[]',NULL,'{"places":[{"text":"Denver, CO","country":"US","region":"Colorado","city":"Denver","latitude":39.739,"longitude":-104.985}],"countries":["US"],"remote":false,"pay":{"min":90000.0,"max":110000.0,"currency":"USD","period":"year","evidence":"90000–110000 USD per-year-salary"},"skills_base":["python"],"skills_extended":["Python"],"link":["https://jobs.lever.co/tarnwick/43974ed7-4066-4207-830f-fd0fed514676","lever","ats_direct",95],"evidence":{"countries":"Denver, CO"}}',0);
INSERT INTO "postings" VALUES('xkyj7quxq7pw',NULL,2,'lever',5,1799060130,NULL,NULL,NULL,6,NULL,'ji7hy34erizx','5teqsi3tqcp2','exclude_clearance: "You must hold a Secret clearance."','4y7f.gryvhj',NULL,'b6600186c0930b297d06',0,0,NULL,1,NULL,NULL,0,0.0,NULL,'[]',NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,'c17edaae-86e4-416a-983e-098582f6dbf3','Radar Engineer','https://jobs.lever.co/tarnwick/c17edaae-86e4-416a-983e-098582f6dbf3','Tarnwick','Denver, CO',1796083200,NULL,NULL,'General',NULL,NULL,NULL,'[]',NULL,'unknown',NULL,NULL,0,0,NULL,'[]',NULL,'{"places":[{"text":"Denver, CO","country":"US","region":"Colorado","city":"Denver","latitude":39.739,"longitude":-104.985}],"countries":["US"],"remote":false,"clearance":true,"skills_base":["python"],"skills_extended":["Python"],"link":["https://jobs.lever.co/tarnwick/c17edaae-86e4-416a-983e-098582f6dbf3","lever","ats_direct",95],"evidence":{"countries":"Denver, CO","clearance":"You must hold a Secret clearance."}}',0);
INSERT INTO "postings" VALUES('3i5jgpeydsfx',NULL,2,'lever',5,1799060130,NULL,NULL,NULL,6,NULL,'3ggytwgrsbzu','fibr3xclqiwd',NULL,'4y7f.gryvhj',NULL,'2722294ac51b4619a587',0,0,NULL,1,'queued',85,85,8.49766509053199143881e+01,NULL,'[]',NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,NULL,NULL,1799060131,1799060131,'4621c1d5-5fa4-486c-a0da-e4288302641b','Fleet Analyst','https://jobs.lever.co/tarnwick/4621c1d5-5fa4-486c-a0da-e4288302641b','Tarnwick','Remote - US',1796083200,NULL,NULL,'General',NULL,NULL,'remote','[]',NULL,'unknown',NULL,NULL,0,0,NULL,'[]',NULL,'{"places":[{"text":"Remote - US","country":"US","region":null,"city":null,"latitude":null,"longitude":null}],"countries":["US"],"workplace":"remote","remote":true,"skills_base":["python"],"skills_extended":["Python"],"link":["https://jobs.lever.co/tarnwick/4621c1d5-5fa4-486c-a0da-e4288302641b","lever","ats_direct",95],"evidence":{"workplace":"remote","countries":"Remote - US"}}',0);
CREATE TABLE robots (
	origin TEXT NOT NULL, 
	body BLOB NOT NULL, 
	fetched_at BIGINT NOT NULL, 
	CONSTRAINT pk_robots PRIMARY KEY (origin)
);
INSERT INTO "robots" VALUES('https://api.ashbyhq.com',X'',1799060129);
INSERT INTO "robots" VALUES('https://boards-api.greenhouse.io',X'557365722D6167656E743A202A0A446973616C6C6F773A202F656D6265642F0A',1799060129);
INSERT INTO "robots" VALUES('https://velmora.wd5.myworkdayjobs.com',X'557365722D6167656E743A202A0A416C6C6F773A202F436172656572732F0A446973616C6C6F773A202F7265667265736846616365742F0A',1799060129);
INSERT INTO "robots" VALUES('https://api.lever.co',X'557365722D6167656E743A202A0A416C6C6F773A202F0A437261776C2D64656C61793A20310A',1799060129);
CREATE TABLE saved_views (
	name TEXT NOT NULL, 
	options TEXT NOT NULL, 
	CONSTRAINT pk_saved_views PRIMARY KEY (name)
);
CREATE TABLE scouting (
	id INTEGER NOT NULL, 
	profile_hash TEXT NOT NULL, 
	directory_hash TEXT NOT NULL, 
	tidied_at BIGINT, 
	day BIGINT, 
	requests INTEGER NOT NULL, 
	CONSTRAINT pk_scouting PRIMARY KEY (id)
);
CREATE TABLE sent_notices (
	channel TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	incident TEXT NOT NULL, 
	CONSTRAINT pk_sent_notices PRIMARY KEY (channel, subject, incident)
)
 WITHOUT ROWID

;
CREATE TABLE sightings (
	board_id INTEGER NOT NULL, 
	row_id TEXT NOT NULL, 
	posting_id TEXT NOT NULL, 
	kind INTEGER NOT NULL, 
	fingerprint TEXT NOT NULL, 
	misses INTEGER NOT NULL, 
	missing_since BIGINT, 
	lost BOOLEAN NOT NULL, 
	suspended TEXT, 
	CONSTRAINT pk_sightings PRIMARY KEY (board_id, row_id), 
	CONSTRAINT fk_sightings_board_id FOREIGN KEY(board_id) REFERENCES boards (id), 
	CONSTRAINT fk_sightings_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id)
)
 WITHOUT ROWID

;
INSERT INTO "sightings" VALUES(1,'2goy2waxlswn','2goy2waxlswn',5,'7kxnxgx4ttdn',0,NULL,0,NULL);
INSERT INTO "sightings" VALUES(1,'agenvrcu4rrf','agenvrcu4rrf',5,'7uhbnlot7hhj',0,NULL,0,NULL);
INSERT INTO "sightings" VALUES(1,'pjwluaetb6pg','pjwluaetb6pg',5,'ndzul7lzay6t',0,NULL,0,NULL);
INSERT INTO "sightings" VALUES(1,'ugen7jbh76mx','ugen7jbh76mx',5,'3sqwkljnymkf',0,NULL,0,NULL);
INSERT INTO "sightings" VALUES(2,'3i5jgpeydsfx','3i5jgpeydsfx',5,'crashco6zxpq',0,NULL,0,NULL);
INSERT INTO "sightings" VALUES(2,'odgvi6cgqbxg','odgvi6cgqbxg',5,'nw7fbsi6g6zt',0,NULL,0,NULL);
INSERT INTO "sightings" VALUES(2,'xkyj7quxq7pw','xkyj7quxq7pw',5,'rudc3rvatpxa',0,NULL,0,NULL);
INSERT INTO "sightings" VALUES(3,'7bhnmy7tgnit','7bhnmy7tgnit',5,'haxmiwo73zks',0,NULL,0,NULL);
INSERT INTO "sightings" VALUES(3,'ypg4gtkkuahq','ypg4gtkkuahq',5,'bzmbmx4y6r2q',0,NULL,0,NULL);
INSERT INTO "sightings" VALUES(4,'jbknrhqgtyym','jbknrhqgtyym',5,'2yc2jex5vg7x',0,NULL,0,NULL);
INSERT INTO "sightings" VALUES(4,'ti2mmpzq2svn','ti2mmpzq2svn',5,'k5mu6gpi3l3y',0,NULL,0,NULL);
CREATE TABLE snoozes (
	posting_id TEXT NOT NULL, 
	until BIGINT NOT NULL, 
	CONSTRAINT pk_snoozes PRIMARY KEY (posting_id), 
	CONSTRAINT fk_snoozes_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id)
);
CREATE TABLE summaries (
	posting_id TEXT NOT NULL, 
	block BIGINT, 
	comparison_hash BIGINT NOT NULL, 
	board_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	kind INTEGER NOT NULL, 
	countries TEXT NOT NULL, 
	role TEXT NOT NULL, 
	posted_at BIGINT, 
	first_seen_at BIGINT NOT NULL, 
	closed_at BIGINT, 
	states_pay BOOLEAN NOT NULL, 
	yearly_pay FLOAT, 
	skills TEXT, 
	CONSTRAINT pk_summaries PRIMARY KEY (posting_id), 
	CONSTRAINT fk_summaries_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id)
);
INSERT INTO "summaries" VALUES('7bhnmy7tgnit',-836461555910846488,1187605498,3,'ashby',5,'DE','büro analyst',1796083200,1799060130,NULL,0,NULL,'Python	');
INSERT INTO "summaries" VALUES('ypg4gtkkuahq',-836494066926648586,2687672398,3,'ashby',5,'CA','qa engineer',1796083200,1799060130,NULL,0,NULL,'Python	');
INSERT INTO "summaries" VALUES('ugen7jbh76mx',411308523675938142,1773328822,1,'greenhouse',5,'GB','data engineer',1796083200,1799060130,NULL,1,53601.4,'Data Engineering	Python	');
INSERT INTO "summaries" VALUES('pjwluaetb6pg',411272073890826987,1120556069,1,'greenhouse',5,'DE','platform engineer',1796083200,1799060130,NULL,0,NULL,'Python	');
INSERT INTO "summaries" VALUES('2goy2waxlswn',411272073890826987,3764133125,1,'greenhouse',5,'PL','platform engineer',1796083200,1799060130,NULL,0,NULL,'Python	');
INSERT INTO "summaries" VALUES('ti2mmpzq2svn',5107986555561172251,2369459154,4,'workday',5,'US','claims analyst',1796083200,1799060130,NULL,0,NULL,'Python	');
INSERT INTO "summaries" VALUES('odgvi6cgqbxg',-7990301062853908101,960724833,2,'lever',5,'US','pricing analyst',1796083200,1799060130,NULL,1,100000.0,'Python	');
INSERT INTO "summaries" VALUES('xkyj7quxq7pw',-7990442811375215981,2984240117,2,'lever',5,'US','radar engineer',1796083200,1799060130,NULL,0,NULL,'Python	');
INSERT INTO "summaries" VALUES('3i5jgpeydsfx',-7990362346074677107,2872809881,2,'lever',5,'US','fleet analyst',1796083200,1799060130,NULL,0,NULL,'Python	');
CREATE TABLE takedowns (
	name TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	is_employer BOOLEAN NOT NULL, 
	reason TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	CONSTRAINT pk_takedowns PRIMARY KEY (name, "key")
);
CREATE TABLE texts (
	id TEXT NOT NULL, 
	employer TEXT NOT NULL, 
	body BLOB NOT NULL, 
	CONSTRAINT pk_texts PRIMARY KEY (id)
);
INSERT INTO "texts" VALUES('5e04ade8c8804903d77a','orrin',X'28B52FFD20473D000000010074400D10');
INSERT INTO "texts" VALUES('d78105903f77f9501084','orrin',X'28B52FFD203D4D000000020000E2C0013640');
INSERT INTO "texts" VALUES('83fff689cfc8ca2f308e','quillmark',X'28B52FFD20434D00000002001ED901100E40');
INSERT INTO "texts" VALUES('dc99b31bd8c74857e3e6','quillmark',X'28B52FFD205D3D00000001000A4E0108');
INSERT INTO "texts" VALUES('64c9792687e786d1cbef','velmora',X'28B52FFD20403D00000001001DA40004');
INSERT INTO "texts" VALUES('6c4526001be3306a37cf','tarnwick',X'28B52FFD204C5500000002002A58099A2E0001');
INSERT INTO "texts" VALUES('b6600186c0930b297d06','tarnwick',X'28B52FFD206C5500000002009AB3099A2E0001');
INSERT INTO "texts" VALUES('2722294ac51b4619a587','tarnwick',X'28B52FFD204A3D0000000100D7A00108');
CREATE INDEX ix_boards_due_at ON boards (due_at);
CREATE INDEX ix_claude_calls_made_at ON claude_calls (made_at);
CREATE INDEX ix_looks_order ON looks (backend, promise, due_at);
CREATE INDEX ix_postings_alias ON postings (alias) WHERE alias IS NOT NULL;
CREATE INDEX ix_postings_queue ON postings (verdict, priority DESC, coalesce(posted_at, first_seen_at) DESC) WHERE filtered IS NULL AND closed_at IS NULL AND decision IS NULL AND length(verdict) IS NOT NULL;
CREATE INDEX ix_postings_verdict ON postings (verdict) WHERE filtered IS NULL AND closed_at IS NULL;
CREATE INDEX ix_postings_unscored ON postings (claude_failures) WHERE filtered IS NULL AND closed_at IS NULL AND decision IS NULL AND claude_score IS NULL;
CREATE INDEX ix_postings_facts_pending ON postings (revision) WHERE facts_pending IS 1;
CREATE INDEX ix_postings_scope_pending ON postings (board_id) WHERE filtered = 'not published: only its description can show that it is in scope' AND closed_at IS NULL AND description_pending IS 1;
CREATE INDEX ix_postings_closed_match ON postings (closed_at) WHERE abs(closed_at) IS NOT NULL AND (verdict = 'queued' AND filtered IS NULL OR shown_at IS NOT NULL OR sent_at IS NOT NULL OR decision IS NOT NULL);
CREATE INDEX ix_postings_profile_hash ON postings (profile_hash);
CREATE INDEX ix_postings_closed ON postings (closed_at) WHERE closed_at IS NOT NULL;
CREATE INDEX ix_postings_siblings ON postings (sibling_key) WHERE sibling_key IS NOT NULL AND closed_at IS NULL;
CREATE INDEX ix_postings_unshown ON postings (verdict, shown_at) WHERE filtered IS NULL AND closed_at IS NULL AND decision IS NULL AND shown_at IS NULL;
CREATE INDEX ix_postings_revision ON postings (revision);
CREATE INDEX ix_postings_decided ON postings (decided_at) WHERE decision IS NOT NULL;
CREATE INDEX ix_postings_filtered ON postings (first_seen_at) WHERE filtered IS NOT NULL AND closed_at IS NULL;
CREATE INDEX ix_postings_description_pending ON postings (board_id) WHERE filtered IS NULL AND closed_at IS NULL AND description_pending IS 1;
CREATE INDEX ix_postings_unsent ON postings (verdict, sent_at) WHERE filtered IS NULL AND closed_at IS NULL AND decision IS NULL AND sent_at IS NULL;
CREATE INDEX ix_postings_content_key ON postings (content_key);
CREATE INDEX ix_postings_recheck ON postings (recheck_at) WHERE recheck_at IS NOT NULL;
CREATE INDEX ix_sightings_posting_id ON sightings (posting_id);
CREATE INDEX ix_aliases_posting_id ON aliases (posting_id);
CREATE INDEX ix_summaries_block ON summaries (block);
CREATE INDEX ix_cluster_members_cluster_id ON cluster_members (cluster_id);
CREATE INDEX ix_applications_url_id ON applications (url_id);
COMMIT;
