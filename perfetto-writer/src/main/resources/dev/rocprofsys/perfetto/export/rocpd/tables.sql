-- The tables of rocpd's schema version 3. AMD's tools join files by column position, so every column is here and in order,
-- also those that a trace has nothing for.
--
-- Database.expand fills in the table names in braces and the three groups of columns that most tables share: the row's
-- ids, its node and process, and its extra JSON. Outside info_process and info_thread, pid and tid are ids of rows.

CREATE TABLE {metadata} (id INTEGER NOT NULL PRIMARY KEY, tag TEXT NOT NULL, value TEXT NOT NULL);
CREATE TABLE {string} (@ROW, string TEXT NOT NULL UNIQUE);

-- Where things ran.

CREATE TABLE {info_node} (
  @ROW, hash BIGINT NOT NULL, machine_id TEXT NOT NULL,
  system_name TEXT, hostname TEXT, "release" TEXT, version TEXT, hardware_name TEXT, domain_name TEXT);

CREATE TABLE {info_process} (
  @ROW, nid INTEGER NOT NULL DEFAULT 1 REFERENCES {info_node}, ppid INTEGER, pid INTEGER NOT NULL,
  init BIGINT, fini BIGINT, start BIGINT, "end" BIGINT, command TEXT, environment JSONB NOT NULL DEFAULT '{}', @EXTRA);

CREATE TABLE {info_thread} (
  @ROW, nid INTEGER NOT NULL DEFAULT 1 REFERENCES {info_node}, ppid INTEGER, pid INTEGER NOT NULL REFERENCES {info_process},
  tid INTEGER NOT NULL, name TEXT, start BIGINT, "end" BIGINT, @EXTRA);

CREATE TABLE {info_agent} (
  @ROW, @OWNER, type TEXT, absolute_index INTEGER, logical_index INTEGER, type_index INTEGER, uuid INTEGER,
  name TEXT, model_name TEXT, vendor_name TEXT, product_name TEXT, user_name TEXT, @EXTRA);

CREATE TABLE {info_queue} (@ROW, @OWNER, name TEXT, @EXTRA);
CREATE TABLE {info_stream} (@ROW, @OWNER, name TEXT, @EXTRA);

-- What ran, and what was counted.

CREATE TABLE {info_pmc} (
  @ROW, @OWNER, agent_id INTEGER REFERENCES {info_agent}, target_arch TEXT, event_code INT, instance_id INTEGER,
  name TEXT NOT NULL, symbol TEXT NOT NULL, description TEXT, long_description TEXT, component TEXT, units TEXT,
  value_type TEXT DEFAULT 'ABS', block TEXT, expression TEXT, is_constant INTEGER, is_derived INTEGER, @EXTRA);

CREATE TABLE {info_code_object} (
  @ROW, @OWNER, agent_id INTEGER REFERENCES {info_agent},
  uri TEXT, load_base BIGINT, load_size BIGINT, load_delta BIGINT, storage_type TEXT, @EXTRA);

CREATE TABLE {info_kernel_symbol} (
  @ROW, @OWNER, code_object_id INTEGER NOT NULL REFERENCES {info_code_object}, kernel_name TEXT, display_name TEXT,
  kernel_object INTEGER, kernarg_segment_size INTEGER, kernarg_segment_alignment INTEGER, group_segment_size INTEGER,
  private_segment_size INTEGER, sgpr_count INTEGER, arch_vgpr_count INTEGER, accum_vgpr_count INTEGER, @EXTRA);

CREATE TABLE {track} (@ROW, @OWNER, tid INTEGER REFERENCES {info_thread}, name_id INTEGER REFERENCES {string}, @EXTRA);

-- What happened.

CREATE TABLE {event} (
  @ROW, category_id INTEGER REFERENCES {string},
  stack_id INTEGER, parent_stack_id INTEGER DEFAULT 0, correlation_id INTEGER DEFAULT 0,
  call_stack JSONB NOT NULL DEFAULT '{}', line_info JSONB NOT NULL DEFAULT '{}', @EXTRA);

CREATE TABLE {arg} (
  @ROW, event_id INTEGER NOT NULL REFERENCES {event},
  position INTEGER NOT NULL, type TEXT NOT NULL, name TEXT NOT NULL, value TEXT, @EXTRA);

CREATE TABLE {pmc_event} (
  @ROW, event_id INTEGER REFERENCES {event}, pmc_id INTEGER NOT NULL REFERENCES {info_pmc}, value REAL, @EXTRA);

CREATE TABLE {region} (
  @ROW, @OWNER, tid INTEGER NOT NULL REFERENCES {info_thread}, start BIGINT NOT NULL, "end" BIGINT NOT NULL,
  name_id INTEGER NOT NULL REFERENCES {string}, event_id INTEGER REFERENCES {event}, @EXTRA);

CREATE TABLE {sample} (
  @ROW, track_id INTEGER NOT NULL REFERENCES {track}, timestamp BIGINT NOT NULL, event_id INTEGER REFERENCES {event}, @EXTRA);

CREATE TABLE {kernel_dispatch} (
  @ROW, @OWNER, tid INTEGER REFERENCES {info_thread}, agent_id INTEGER NOT NULL REFERENCES {info_agent},
  kernel_id INTEGER NOT NULL REFERENCES {info_kernel_symbol}, dispatch_id INTEGER NOT NULL,
  queue_id INTEGER NOT NULL REFERENCES {info_queue}, stream_id INTEGER NOT NULL REFERENCES {info_stream},
  start BIGINT NOT NULL, "end" BIGINT NOT NULL, private_segment_size INTEGER, group_segment_size INTEGER,
  workgroup_size_x INTEGER NOT NULL, workgroup_size_y INTEGER NOT NULL, workgroup_size_z INTEGER NOT NULL,
  grid_size_x INTEGER NOT NULL, grid_size_y INTEGER NOT NULL, grid_size_z INTEGER NOT NULL,
  region_name_id INTEGER REFERENCES {string}, event_id INTEGER REFERENCES {event}, @EXTRA);

CREATE TABLE {memory_copy} (
  @ROW, @OWNER, tid INTEGER REFERENCES {info_thread}, start BIGINT NOT NULL, "end" BIGINT NOT NULL,
  name_id INTEGER NOT NULL REFERENCES {string}, dst_agent_id INTEGER REFERENCES {info_agent}, dst_address INTEGER,
  src_agent_id INTEGER REFERENCES {info_agent}, src_address INTEGER, size INTEGER NOT NULL,
  queue_id INTEGER REFERENCES {info_queue}, stream_id INTEGER REFERENCES {info_stream},
  region_name_id INTEGER REFERENCES {string}, event_id INTEGER REFERENCES {event}, @EXTRA);

CREATE TABLE {memory_allocate} (
  @ROW, @OWNER, tid INTEGER, agent_id INTEGER, type TEXT, level TEXT, start BIGINT NOT NULL, "end" BIGINT NOT NULL,
  address INTEGER, size INTEGER NOT NULL, queue_id INTEGER, stream_id INTEGER, event_id INTEGER, @EXTRA);

INSERT INTO {metadata} (tag, value) VALUES ('schema_version', '3'), ('uuid', '@SUFFIX'), ('guid', '@GUID');

-- A trace does not name its host.
INSERT INTO {info_node} (id, hash, machine_id) VALUES (1, 0, '@GUID');
