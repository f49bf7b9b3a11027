-- rocpd ties a kernel or a copy to the call that launched it: the work has that call's thread and stack_id. A trace has
-- an arrow instead, whose two ends may come in any order. Each step has an index, so that the time stays n log n.

CREATE TEMP TABLE work (event_id INTEGER PRIMARY KEY);
INSERT INTO work SELECT event_id FROM {kernel_dispatch} UNION SELECT event_id FROM {memory_copy};

CREATE TEMP TABLE arrow (id TEXT PRIMARY KEY, work INTEGER) WITHOUT ROWID;
INSERT OR IGNORE INTO arrow
SELECT a.value, a.event_id FROM {arg} a CROSS JOIN work w
WHERE a.type = 'arrow' AND a.name = 'arrow_in' AND w.event_id = a.event_id;

CREATE TEMP TABLE call (event_id INTEGER, work INTEGER, PRIMARY KEY (event_id, work)) WITHOUT ROWID;
INSERT OR IGNORE INTO call
SELECT a.event_id, w.work FROM {arg} a CROSS JOIN arrow w
WHERE a.type = 'arrow' AND a.name = 'arrow_out' AND w.id = a.value;

CREATE TEMP TABLE launch (work INTEGER PRIMARY KEY, call INTEGER, tid INTEGER);
INSERT OR IGNORE INTO launch
SELECT c.work, r.event_id, r.tid FROM {region} r CROSS JOIN call c WHERE c.event_id = r.event_id;

UPDATE {kernel_dispatch} SET tid = coalesce((SELECT tid FROM launch WHERE work = event_id), tid);
UPDATE {memory_copy} SET tid = coalesce((SELECT tid FROM launch WHERE work = event_id), tid);
UPDATE {event} SET stack_id = (SELECT call FROM launch WHERE work = id) WHERE id IN (SELECT work FROM launch);
