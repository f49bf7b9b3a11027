package dev.rocprofsys.perfetto.export.rocpd;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;

/**
 * A new rocpd file. Each table's name ends in the file's own id, so that AMD's tools can join several files. In SQL that
 * is given to this class, {@code {region}} stands for the table of that name. Failures are {@link UncheckedIOException}s.
 */
final class Database implements Closeable {
    private static final int BATCH_ROWS = 1024;

    /** Takes new rows in batches, and numbers them. */
    final class Table {
        private final PreparedStatement insert;
        private long lastId;

        private Table(String name, String columns) {
            String marks = ", ?".repeat(columns.split(",", -1).length);
            insert = prepare("INSERT INTO {" + name + "} (id, " + columns + ") VALUES (?" + marks + ")");
        }

        long nextId() {
            return lastId + 1;
        }

        /** Returns the row's id. */
        long add(@Nullable Object... values) {
            try {
                insert.setLong(1, ++lastId);
                bind(insert, 2, values).addBatch();
                if (lastId % BATCH_ROWS == 0) {
                    insert.executeBatch();
                }
                return lastId;
            } catch (SQLException e) {
                throw failure(e);
            }
        }

        /** Makes the rows visible to other statements. */
        void flush() {
            try {
                insert.executeBatch();
            } catch (SQLException e) {
                throw failure(e);
            }
        }
    }

    private final String guid = UUID.randomUUID().toString();
    private final String suffix = "_" + guid.replace('-', '_');
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private final List<Table> tables = new ArrayList<>();
    private final Connection connection;

    Database(Path file) throws IOException {
        SqliteLibrary.load();
        Properties options = new Properties();
        // The file is thrown away unless it is finished, so it needs no journal.
        options.setProperty("journal_mode", "OFF");
        options.setProperty("synchronous", "OFF");
        options.setProperty("cache_size", "-32000");
        options.setProperty("jdbc.get_generated_keys", "false");
        try {
            // As a URI, the path may hold a question mark.
            connection = JDBC.createConnection(JDBC.PREFIX + file.toUri(), options);
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    Table table(String name, String columns) {
        tables.add(new Table(name, columns));
        return tables.get(tables.size() - 1);
    }

    /** Runs the statements in a resource of this package, on all the rows so far. */
    void runScript(String name) throws IOException {
        tables.forEach(Table::flush);
        try (InputStream in = Objects.requireNonNull(Database.class.getResourceAsStream(name));
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(expand(new String(in.readAllBytes(), StandardCharsets.UTF_8)));
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Runs one statement, and returns the values of its first row, if it has one. */
    List<Object> run(String sql, @Nullable Object... values) {
        try {
            PreparedStatement statement = bind(statements.computeIfAbsent(sql, this::prepare), 1, values);
            List<Object> row = new ArrayList<>();
            if (statement.execute()) {
                try (ResultSet result = statement.getResultSet()) {
                    for (int columns = result.next() ? result.getMetaData().getColumnCount() : 0;
                            row.size() < columns; ) {
                        row.add(result.getObject(row.size() + 1));
                    }
                }
            }
            return row;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    void commit() {
        try {
            connection.commit();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private PreparedStatement prepare(String sql) {
        try {
            return connection.prepareStatement(expand(sql));
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private String expand(String sql) {
        return sql.replace("@ROW", "id INTEGER NOT NULL PRIMARY KEY, guid TEXT NOT NULL DEFAULT '@GUID'")
                .replace(
                        "@OWNER",
                        "nid INTEGER NOT NULL DEFAULT 1 REFERENCES {info_node}, pid INTEGER NOT NULL REFERENCES {info_process}")
                .replace("@EXTRA", "extdata JSONB NOT NULL DEFAULT '{}'")
                .replace("@GUID", guid)
                .replace("@SUFFIX", suffix)
                .replaceAll("\\{(\\w+)}", "rocpd_$1" + suffix);
    }

    private static PreparedStatement bind(PreparedStatement statement, int first, @Nullable Object[] values)
            throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(first + i, values[i]);
        }
        return statement;
    }

    private static UncheckedIOException failure(SQLException e) {
        return new UncheckedIOException(new IOException(e.getMessage(), e));
    }
}
