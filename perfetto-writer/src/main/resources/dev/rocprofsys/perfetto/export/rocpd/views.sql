-- Readers know each table by its name without the file's id.

CREATE VIEW rocpd_metadata AS SELECT * FROM {metadata};
CREATE VIEW rocpd_string AS SELECT * FROM {string};
CREATE VIEW rocpd_info_node AS SELECT * FROM {info_node};
CREATE VIEW rocpd_info_process AS SELECT * FROM {info_process};
CREATE VIEW rocpd_info_thread AS SELECT * FROM {info_thread};
CREATE VIEW rocpd_info_agent AS SELECT * FROM {info_agent};
CREATE VIEW rocpd_info_queue AS SELECT * FROM {info_queue};
CREATE VIEW rocpd_info_stream AS SELECT * FROM {info_stream};
CREATE VIEW rocpd_info_pmc AS SELECT * FROM {info_pmc};
CREATE VIEW rocpd_info_code_object AS SELECT * FROM {info_code_object};
CREATE VIEW rocpd_info_kernel_symbol AS SELECT * FROM {info_kernel_symbol};
CREATE VIEW rocpd_track AS SELECT * FROM {track};
CREATE VIEW rocpd_event AS SELECT * FROM {event};
CREATE VIEW rocpd_arg AS SELECT * FROM {arg};
CREATE VIEW rocpd_pmc_event AS SELECT * FROM {pmc_event};
CREATE VIEW rocpd_region AS SELECT * FROM {region};
CREATE VIEW rocpd_sample AS SELECT * FROM {sample};
CREATE VIEW rocpd_kernel_dispatch AS SELECT * FROM {kernel_dispatch};
CREATE VIEW rocpd_memory_copy AS SELECT * FROM {memory_copy};
CREATE VIEW rocpd_memory_allocate AS SELECT * FROM {memory_allocate};

-- For queries by hand. Where AMD has a view of the same name, these have its commonest columns. AMD's tools bring their own.

CREATE VIEW regions AS
SELECT r.id, c.string AS category, n.string AS name, p.pid, t.tid, r.start, r."end", r."end" - r.start AS duration, r.event_id
FROM {region} r JOIN {event} e ON e.id = r.event_id JOIN {string} c ON c.id = e.category_id JOIN {string} n ON n.id = r.name_id
  JOIN {info_process} p ON p.id = r.pid JOIN {info_thread} t ON t.id = r.tid;

CREATE VIEW samples AS
SELECT s.id, c.string AS category, n.string AS name, p.pid, t.tid, s.timestamp, s.event_id
FROM {sample} s JOIN {event} e ON e.id = s.event_id JOIN {string} c ON c.id = e.category_id JOIN {track} k ON k.id = s.track_id
  JOIN {string} n ON n.id = k.name_id JOIN {info_process} p ON p.id = k.pid JOIN {info_thread} t ON t.id = k.tid;

CREATE VIEW counters AS
SELECT i.name, i.units, p.pid, s.timestamp, v.value
FROM {pmc_event} v JOIN {info_pmc} i ON i.id = v.pmc_id JOIN {sample} s ON s.event_id = v.event_id
  JOIN {info_process} p ON p.id = i.pid;

CREATE VIEW kernels AS
SELECT k.id, s.display_name AS name, p.pid, t.tid, q.name AS queue, k.start, k."end", k."end" - k.start AS duration, k.event_id,
  k.grid_size_x AS grid_x, k.grid_size_y AS grid_y, k.grid_size_z AS grid_z
FROM {kernel_dispatch} k JOIN {info_kernel_symbol} s ON s.id = k.kernel_id JOIN {info_queue} q ON q.id = k.queue_id
  JOIN {info_process} p ON p.id = k.pid JOIN {info_thread} t ON t.id = k.tid;

CREATE VIEW memory_copies AS
SELECT m.id, n.string AS name, p.pid, t.tid, m.start, m."end", m."end" - m.start AS duration, m.size, m.event_id,
  a.name AS src_device, b.name AS dst_device
FROM {memory_copy} m JOIN {string} n ON n.id = m.name_id JOIN {info_agent} a ON a.id = m.src_agent_id
  JOIN {info_agent} b ON b.id = m.dst_agent_id JOIN {info_process} p ON p.id = m.pid JOIN {info_thread} t ON t.id = m.tid;

-- Its times are in microseconds, as AMD's are. The slices that are drawn from stack samples would swamp the measured ones.
CREATE VIEW top AS
SELECT name, count(*) AS total_calls, sum(duration) / 1e3 AS total_duration, avg(duration) / 1e3 AS average,
  100.0 * sum(duration) / sum(sum(duration)) OVER () AS percentage
FROM (SELECT name, duration FROM regions WHERE category != 'timer_sampling'
  UNION ALL SELECT name, duration FROM kernels UNION ALL SELECT name, duration FROM memory_copies)
GROUP BY name ORDER BY total_duration DESC;
