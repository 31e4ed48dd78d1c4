-- Times are ISO 8601, in UTC. A variant's code stands for one student's sheet in one set.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE accounts (
  id INTEGER PRIMARY KEY,
  role TEXT NOT NULL,
  person TEXT NOT NULL,  -- a student's id on the roster; for staff, their name
  name TEXT NOT NULL,
  email TEXT NOT NULL,
  aliases TEXT NOT NULL DEFAULT '[]',  -- JSON: other ids by which an LMS knows a student
  key TEXT UNIQUE,  -- of their private link; NULL once it is revoked
  revocations INTEGER NOT NULL DEFAULT 0,  -- each one ends their sessions
  UNIQUE (role, person)
);

CREATE TABLE sets (
  id TEXT PRIMARY KEY,
  stamp TEXT NOT NULL,  -- of the set.json that its outline and sheets were read from
  outline BLOB NOT NULL,  -- the set with its first variant alone
  published INTEGER NOT NULL,
  released INTEGER NOT NULL DEFAULT 0  -- how many of its attempts have their solutions open
);

-- Copied from set.json, so that one student's sheet opens without reading the whole class's.
CREATE TABLE sheets (
  set_id TEXT NOT NULL,
  code TEXT NOT NULL,
  retake INTEGER NOT NULL,
  person BLOB NOT NULL,
  variant BLOB NOT NULL,
  body BLOB NOT NULL,  -- its problems, as HTML
  PRIMARY KEY (set_id, code)
);

-- What is in each part's boxes now.
CREATE TABLE entries (
  set_id TEXT NOT NULL,
  code TEXT NOT NULL,
  part TEXT NOT NULL,  -- problem.part
  boxes TEXT NOT NULL,  -- a JSON list
  answer TEXT NOT NULL,  -- the boxes as one typed answer
  typed_at TEXT NOT NULL,  -- before it was saved, if the connection was down
  saved_at TEXT NOT NULL,
  PRIMARY KEY (set_id, code, part)
) WITHOUT ROWID;

-- The tries at each problem that is marked as they go.
CREATE TABLE attempts (
  set_id TEXT NOT NULL,
  code TEXT NOT NULL,
  problem TEXT NOT NULL,
  attempt TEXT NOT NULL,
  PRIMARY KEY (set_id, code, problem)
) WITHOUT ROWID;

-- Appended to, and never changed.
CREATE TABLE hand_ins (
  id INTEGER PRIMARY KEY,
  set_id TEXT NOT NULL,
  code TEXT NOT NULL,
  answers TEXT NOT NULL,  -- JSON, by problem.part
  at TEXT NOT NULL,
  automatic INTEGER NOT NULL  -- it is what had been saved when the deadline came
);
CREATE INDEX hand_ins_by_sheet ON hand_ins (set_id, code);

CREATE TABLE queries (
  id INTEGER PRIMARY KEY,
  set_id TEXT NOT NULL,
  code TEXT NOT NULL,
  part TEXT NOT NULL,  -- its printed number
  question TEXT NOT NULL,
  asked_at TEXT NOT NULL,
  reply TEXT,
  replied_by TEXT,
  replied_at TEXT
);

-- What each person has done with the tutor, from which their mastery is worked out.
CREATE TABLE tutor_answers (
  account INTEGER NOT NULL,
  visit TEXT NOT NULL,  -- one problem, on one occasion
  part TEXT NOT NULL,
  at TEXT NOT NULL,
  answer TEXT NOT NULL,  -- JSON
  PRIMARY KEY (account, visit, part)
);

CREATE TABLE tutor_offers (
  account INTEGER NOT NULL,
  at TEXT NOT NULL,
  topic TEXT NOT NULL,  -- whose lesson was offered
  reply TEXT NOT NULL
);
CREATE INDEX tutor_offers_by_account ON tutor_offers (account);

-- The problem that each person has in hand, in each run of problems.
CREATE TABLE tutor_places (
  account INTEGER NOT NULL,
  run TEXT NOT NULL,  -- the course, a topic or a problem
  revision INTEGER NOT NULL,
  place BLOB NOT NULL,
  PRIMARY KEY (account, run)
);

-- Who changed a mark or a rule, and when. Appended to, and never changed.
CREATE TABLE changes (
  id INTEGER PRIMARY KEY,
  set_id TEXT NOT NULL,
  student TEXT NOT NULL,  -- "" for the whole class
  what TEXT NOT NULL,
  who TEXT NOT NULL,
  at TEXT NOT NULL
);

-- LTI. The tool's key and the connected course are in settings. A subject is the LMS's id for
-- a person.
CREATE TABLE lti_platforms (
  issuer TEXT NOT NULL,
  client_id TEXT NOT NULL,
  deployment TEXT NOT NULL,
  site TEXT NOT NULL,
  login_url TEXT NOT NULL,
  token_url TEXT NOT NULL,
  keys_url TEXT NOT NULL,
  audience TEXT NOT NULL,
  id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never used twice, since tickets hold it
  UNIQUE (issuer, client_id)
);

-- Each is deleted when it is used.
CREATE TABLE lti_tickets (
  secret TEXT PRIMARY KEY,
  purpose TEXT NOT NULL,
  content TEXT NOT NULL,
  expires TEXT NOT NULL
);
CREATE INDEX lti_tickets_by_expiry ON lti_tickets (expires);

CREATE TABLE lti_staff (issuer TEXT NOT NULL, subject TEXT NOT NULL, account INTEGER PRIMARY KEY);

CREATE TABLE lti_students (
  subject TEXT PRIMARY KEY,
  member TEXT NOT NULL,  -- JSON: their name, email and ID number in the LMS
  account INTEGER UNIQUE,  -- NULL until they are matched
  doubt TEXT NOT NULL
);

-- The line items of the course's gradebook that are for our sets.
CREATE TABLE lti_columns (url TEXT PRIMARY KEY, set_id TEXT NOT NULL);

-- What each cell of those should hold, and whether the LMS has taken it.
CREATE TABLE lti_scores (
  url TEXT NOT NULL,
  subject TEXT NOT NULL,
  score REAL,  -- NULL takes back one that is no longer final
  out_of REAL NOT NULL,
  is_sent INTEGER NOT NULL DEFAULT 0,
  failures INTEGER NOT NULL DEFAULT 0,
  fault TEXT NOT NULL DEFAULT '',
  tried_at TEXT NOT NULL DEFAULT '',
  next_try TEXT NOT NULL DEFAULT '',
  PRIMARY KEY (url, subject)
);
