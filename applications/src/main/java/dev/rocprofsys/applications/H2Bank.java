package dev.rocprofsys.applications;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.h2.jdbcx.JdbcConnectionPool;

/** H2 in memory. Each transaction is one task of a pool of four threads: an update, and a sum over a hundred rows. */
public final class H2Bank {
    private static final int ACCOUNTS = 10_000;
    private static final int BATCHES = 60;
    private static final int TRANSACTIONS_PER_BATCH = 1_000;

    private final JdbcConnectionPool database = JdbcConnectionPool.create("jdbc:h2:mem:bank;DB_CLOSE_DELAY=-1", "", "");

    private H2Bank() {}

    public static void main(String[] args) throws Exception {
        H2Bank bank = new H2Bank();
        bank.open();
        ExecutorService pool = Executors.newFixedThreadPool(4);
        long checksum = 0;
        for (int batch = 0; batch < BATCHES; batch++) {
            for (Future<Long> result : pool.invokeAll(bank.batch(batch))) {
                checksum += result.get();
            }
        }
        pool.shutdown();
        System.out.println("checksum " + checksum);
        Footprint.print();
    }

    private void open() throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE account(id INT PRIMARY KEY, branch INT, balance BIGINT) AS"
                    + " SELECT X, MOD(X, 13), 0 FROM SYSTEM_RANGE(0, " + ACCOUNTS + ")");
        }
    }

    private List<Callable<Long>> batch(int number) {
        return IntStream.range(number * TRANSACTIONS_PER_BATCH, (number + 1) * TRANSACTIONS_PER_BATCH)
                .<Callable<Long>>mapToObj(i -> () -> deposit(i * 7919 % ACCOUNTS))
                .toList();
    }

    private long deposit(int account) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement update =
                        connection.prepareStatement("UPDATE account SET balance = balance + 1 WHERE id = ?");
                PreparedStatement sum =
                        connection.prepareStatement("SELECT SUM(branch) FROM account WHERE id BETWEEN ? AND ?")) {
            update.setInt(1, account);
            update.executeUpdate();
            sum.setInt(1, account);
            sum.setInt(2, account + 99);
            try (ResultSet row = sum.executeQuery()) {
                row.next();
                return row.getLong(1);
            }
        }
    }
}
