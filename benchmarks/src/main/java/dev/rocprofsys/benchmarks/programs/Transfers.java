package dev.rocprofsys.benchmarks.programs;

import dev.rocprofsys.api.Profiler;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;

/** Transactions on H2 in memory. It answers each byte of input with their number so far. */
public final class Transfers {
    private static final String URL = "jdbc:h2:mem:bank;DB_CLOSE_ON_EXIT=FALSE;LOCK_TIMEOUT=60000";
    private static final int ACCOUNTS = 20_000;
    private static final int CLIENTS = 2;
    private static final LongAdder DONE = new LongAdder();

    private Transfers() {}

    public static void main(String[] args) throws Exception {
        try (Statement setup = DriverManager.getConnection(URL).createStatement()) {
            setup.execute("create table account(id int primary key, branch int, balance bigint)");
            setup.execute("insert into account select x, x / 50, 1000 from system_range(0, " + (ACCOUNTS - 1) + ")");
            setup.execute("create index on account(branch)");
        }
        for (int i = 0; i < CLIENTS; i++) {
            SplittableRandom random = new SplittableRandom(i);
            Bottlenecks.inBackground(() -> serve(random));
        }
        while (System.in.read() != -1) {
            System.out.println(DONE.sum());
        }
    }

    private static void serve(SplittableRandom random) throws SQLException {
        try (Connection connection = DriverManager.getConnection(URL);
                PreparedStatement audit =
                        connection.prepareStatement("select sum(balance) from account where branch = ?");
                PreparedStatement move =
                        connection.prepareStatement("update account set balance = balance + ? where id = ?")) {
            connection.setAutoCommit(false);
            while (true) {
                transfer(audit, move, random);
                connection.commit();
                DONE.increment();
                Profiler.progress("transaction");
            }
        }
    }

    private static void transfer(PreparedStatement audit, PreparedStatement move, SplittableRandom random)
            throws SQLException {
        audit.setInt(1, random.nextInt(ACCOUNTS / 50));
        try (ResultSet sum = audit.executeQuery()) {
            sum.next();
        }
        // One from each half, in this order, so that no two transactions deadlock.
        for (int half = 0; half < 2; half++) {
            move.setInt(1, half == 0 ? -1 : 1);
            move.setInt(2, half * ACCOUNTS / 2 + random.nextInt(ACCOUNTS / 2));
            move.executeUpdate();
        }
    }
}
