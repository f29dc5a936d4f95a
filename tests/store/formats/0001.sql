BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE application_steps (
	application_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	stage TEXT NOT NULL, 
	at TEXT, 
	note TEXT, 
	CONSTRAINT pk_application_steps PRIMARY KEY (application_id, position), 
	CONSTRAINT fk_application_steps_application_id FOREIGN KEY(application_id) REFERENCES applications (id) ON DELETE CASCADE
);
INSERT INTO "application_steps" VALUES(1,0,'applied','"2027-01-02T13:13:52Z"','through a referral');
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
	CONSTRAINT pk_applications PRIMARY KEY (id), 
	CONSTRAINT uq_applications_posting_id UNIQUE (posting_id), 
	CONSTRAINT fk_applications_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id)
);
INSERT INTO "applications" VALUES(1,'hg7g7pi2f43b','hg7g7pi2f43b','Quillmark','Data Engineer','https://boards.greenhouse.io/quillmark/jobs/5120934','"2027-01-02T13:13:52Z"','greenhouse','applied');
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
	trouble TEXT, 
	trouble_seconds INTEGER NOT NULL, 
	fill_rates TEXT NOT NULL, 
	CONSTRAINT pk_boards PRIMARY KEY (id), 
	CONSTRAINT uq_boards_key UNIQUE ("key")
);
INSERT INTO "boards" VALUES(1,'greenhouse:quillmark','greenhouse','quillmark','https://job-boards.greenhouse.io/quillmark',NULL,5,1,0,0,0,NULL,NULL,NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,0,'{}');
INSERT INTO "boards" VALUES(2,'import:files','import','files','',NULL,0,0,0,0,0,NULL,NULL,NULL,'partial',NULL,1,1,1798895631,1798895631,1798896231,NULL,'partial',0,'{}');
CREATE TABLE bursts (
	slot TEXT NOT NULL, 
	paid_until BIGINT NOT NULL, 
	CONSTRAINT pk_bursts PRIMARY KEY (slot)
);
CREATE TABLE channels (
	name TEXT NOT NULL, 
	sent_at BIGINT, 
	fingerprint TEXT, 
	failed_at BIGINT, 
	failures INTEGER NOT NULL, 
	CONSTRAINT pk_channels PRIMARY KEY (name)
);
CREATE TABLE claude_batched (
	posting_id TEXT NOT NULL, 
	batch_id TEXT NOT NULL, 
	call_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	text_id TEXT, 
	stamp TEXT NOT NULL, 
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
CREATE TABLE claude_rescores (
	posting_id TEXT NOT NULL, 
	stamp TEXT NOT NULL, 
	CONSTRAINT pk_claude_rescores PRIMARY KEY (posting_id), 
	CONSTRAINT fk_claude_rescores_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id) ON DELETE CASCADE
);
CREATE TABLE claude_trouble (
	kind TEXT NOT NULL, 
	message TEXT NOT NULL, 
	since BIGINT NOT NULL, 
	CONSTRAINT pk_claude_trouble PRIMARY KEY (kind)
);
CREATE TABLE cluster_members (
	posting_id TEXT NOT NULL, 
	cluster_id TEXT NOT NULL, 
	CONSTRAINT pk_cluster_members PRIMARY KEY (posting_id), 
	CONSTRAINT fk_cluster_members_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id)
)
 WITHOUT ROWID

;
CREATE TABLE cluster_state (
	id INTEGER NOT NULL, 
	revision BIGINT NOT NULL, 
	rules INTEGER NOT NULL, 
	provider TEXT, 
	model TEXT, 
	settings TEXT, 
	CONSTRAINT pk_cluster_state PRIMARY KEY (id)
);
INSERT INTO "cluster_state" VALUES(1,1,2,'hashed','bag-of-tokens-4096','2 0.88 hashed');
CREATE TABLE deliveries (
	posting_id TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	sent_at BIGINT NOT NULL, 
	CONSTRAINT pk_deliveries PRIMARY KEY (posting_id, channel), 
	CONSTRAINT fk_deliveries_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id)
)
 WITHOUT ROWID

;
CREATE TABLE owed_blocks (
	block BIGINT NOT NULL, 
	CONSTRAINT pk_owed_blocks PRIMARY KEY (block)
);
CREATE TABLE pauses (
	slot TEXT NOT NULL, 
	until BIGINT NOT NULL, 
	reason TEXT NOT NULL, 
	CONSTRAINT pk_pauses PRIMARY KEY (slot)
);
CREATE TABLE postings (
	id TEXT NOT NULL, 
	alias TEXT, 
	board_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	kind INTEGER NOT NULL, 
	first_seen_at BIGINT NOT NULL, 
	closed_at BIGINT, 
	revision BIGINT NOT NULL, 
	repost_of TEXT, 
	content_key TEXT, 
	sibling_key TEXT, 
	filtered TEXT, 
	stamp TEXT NOT NULL, 
	text_id TEXT, 
	text_owed BOOLEAN NOT NULL, 
	text_failures INTEGER NOT NULL, 
	backlog BOOLEAN NOT NULL, 
	verdict TEXT, 
	score INTEGER, 
	fit INTEGER NOT NULL, 
	reasoning TEXT, 
	criteria_score INTEGER, 
	claude_score INTEGER, 
	claude_failures INTEGER NOT NULL, 
	claude_season TEXT, 
	role_tag TEXT, 
	skills_llm TEXT NOT NULL, 
	decision TEXT, 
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
	personal_url TEXT, 
	facts TEXT NOT NULL, 
	CONSTRAINT pk_postings PRIMARY KEY (id), 
	CONSTRAINT fk_postings_board_id FOREIGN KEY(board_id) REFERENCES boards (id)
);
INSERT INTO "postings" VALUES('hg7g7pi2f43b',NULL,2,'greenhouse',0,1798895631,NULL,2,NULL,'hcgjmwtklnr5','oc3cqjgg3ebb',NULL,'dqec.h7wbbo','406531807fc67ed96e25',0,0,0,'queued',NULL,0,NULL,NULL,NULL,0,NULL,NULL,'[]','applied','through a referral',1798895632,NULL,NULL,'https://boards.greenhouse.io/quillmark/jobs/5120934','Data Engineer','https://boards.greenhouse.io/quillmark/jobs/5120934','Quillmark','Leeds, UK',1777852800,NULL,NULL,NULL,NULL,NULL,NULL,'[]',NULL,'unknown',NULL,NULL,0,0,NULL,NULL,'{"places":[{"text":"Leeds, UK","country":"GB","region":"England","city":"Leeds"}],"countries":["GB"],"remote":false,"pay":{"min":41000.0,"max":41000.0,"currency":"GBP","period":"year","evidence":"The salary is £41,000 a year."},"skills_base":["python","dataeng"],"skills_extended":["Data Engineering","Python"],"link":["https://boards.greenhouse.io/quillmark/jobs/5120934","greenhouse","ats_direct",95],"evidence":{"countries":"Leeds, UK","skill:dataeng":"Data Engineer","skill:Data Engineering":"Data Engineer"}}');
CREATE TABLE primers (
	employer TEXT NOT NULL, 
	body BLOB NOT NULL, 
	CONSTRAINT pk_primers PRIMARY KEY (employer)
);
INSERT INTO "primers" VALUES('quillmark',X'28B52FFD204C61020020202020202020203C703E4D6F766520667265696768742064617461207769746820507974686F6E2E205468652073616C61727920697320C2A334312C303030206120796561722E3C2F703E');
CREATE TABLE robots (
	origin TEXT NOT NULL, 
	body BLOB NOT NULL, 
	fetched_at BIGINT NOT NULL, 
	CONSTRAINT pk_robots PRIMARY KEY (origin)
);
CREATE TABLE share_reports (
	share_id TEXT NOT NULL, 
	board_id INTEGER NOT NULL, 
	report TEXT NOT NULL, 
	CONSTRAINT pk_share_reports PRIMARY KEY (share_id, board_id), 
	CONSTRAINT fk_share_reports_share_id FOREIGN KEY(share_id) REFERENCES shares (id) ON DELETE CASCADE
);
CREATE TABLE shares (
	id TEXT NOT NULL, 
	orders TEXT NOT NULL, 
	state TEXT NOT NULL, 
	remarks TEXT NOT NULL, 
	CONSTRAINT pk_shares PRIMARY KEY (id)
);
CREATE TABLE sightings (
	board_id INTEGER NOT NULL, 
	row_id TEXT NOT NULL, 
	posting_id TEXT NOT NULL, 
	kind INTEGER NOT NULL, 
	fingerprint TEXT NOT NULL, 
	misses INTEGER NOT NULL, 
	missing_since BIGINT, 
	lost BOOLEAN NOT NULL, 
	CONSTRAINT pk_sightings PRIMARY KEY (board_id, row_id), 
	CONSTRAINT fk_sightings_board_id FOREIGN KEY(board_id) REFERENCES boards (id), 
	CONSTRAINT fk_sightings_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id)
)
 WITHOUT ROWID

;
INSERT INTO "sightings" VALUES(2,'hg7g7pi2f43b','hg7g7pi2f43b',0,'mlvwwebmdnzz',0,NULL,0);
CREATE TABLE summaries (
	posting_id TEXT NOT NULL, 
	block BIGINT, 
	likeness BIGINT NOT NULL, 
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
INSERT INTO "summaries" VALUES('hg7g7pi2f43b',411308523675938142,752330927,2,'greenhouse',0,'GB','data engineer',1777852800,1798895631,NULL,1,53601.4,'Data Engineering	Python	');
CREATE TABLE text_wishes (
	posting_id TEXT NOT NULL, 
	CONSTRAINT pk_text_wishes PRIMARY KEY (posting_id), 
	CONSTRAINT fk_text_wishes_posting_id FOREIGN KEY(posting_id) REFERENCES postings (id)
);
CREATE TABLE texts (
	id TEXT NOT NULL, 
	employer TEXT NOT NULL, 
	body BLOB NOT NULL, 
	CONSTRAINT pk_texts PRIMARY KEY (id)
);
INSERT INTO "texts" VALUES('406531807fc67ed96e25','quillmark',X'28B52FFD20443D000000010071A00108');
CREATE TABLE told (
	channel TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	spell TEXT NOT NULL, 
	CONSTRAINT pk_told PRIMARY KEY (channel, subject, spell)
)
 WITHOUT ROWID

;
CREATE INDEX ix_boards_due_at ON boards (due_at);
CREATE INDEX ix_claude_calls_made_at ON claude_calls (made_at);
CREATE INDEX ix_postings_closed ON postings (closed_at) WHERE closed_at IS NOT NULL;
CREATE INDEX ix_postings_siblings ON postings (sibling_key) WHERE sibling_key IS NOT NULL AND closed_at IS NULL;
CREATE INDEX ix_postings_queue ON postings (verdict, fit DESC, coalesce(posted_at, first_seen_at) DESC) WHERE filtered IS NULL AND closed_at IS NULL AND decision IS NULL AND length(verdict) IS NOT NULL;
CREATE INDEX ix_postings_revision ON postings (revision);
CREATE INDEX ix_postings_closed_match ON postings (closed_at) WHERE abs(closed_at) IS NOT NULL AND (verdict = 'queued' AND filtered IS NULL OR shown_at IS NOT NULL OR sent_at IS NOT NULL OR decision IS NOT NULL);
CREATE INDEX ix_postings_alias ON postings (alias) WHERE alias IS NOT NULL;
CREATE INDEX ix_postings_content_key ON postings (content_key);
CREATE INDEX ix_postings_owing_text ON postings (board_id) WHERE filtered IS NULL AND closed_at IS NULL AND text_owed IS 1;
CREATE INDEX ix_postings_filtered ON postings (first_seen_at) WHERE filtered IS NOT NULL AND closed_at IS NULL;
CREATE INDEX ix_postings_verdict ON postings (verdict) WHERE filtered IS NULL AND closed_at IS NULL;
CREATE INDEX ix_postings_unshown ON postings (verdict, shown_at) WHERE filtered IS NULL AND closed_at IS NULL AND decision IS NULL AND shown_at IS NULL;
CREATE INDEX ix_postings_unsent ON postings (verdict, sent_at) WHERE filtered IS NULL AND closed_at IS NULL AND decision IS NULL AND sent_at IS NULL;
CREATE INDEX ix_postings_unscored ON postings (claude_failures) WHERE filtered IS NULL AND closed_at IS NULL AND decision IS NULL AND claude_score IS NULL;
CREATE INDEX ix_postings_decided ON postings (decided_at) WHERE decision IS NOT NULL;
CREATE INDEX ix_postings_stamp ON postings (stamp);
CREATE INDEX ix_sightings_posting_id ON sightings (posting_id);
CREATE INDEX ix_summaries_block ON summaries (block);
CREATE INDEX ix_cluster_members_cluster_id ON cluster_members (cluster_id);
CREATE INDEX ix_applications_url_id ON applications (url_id);
COMMIT;
