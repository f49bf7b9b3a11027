package dev.rocprofsys.example;

import dev.rocprofsys.api.Profiler;
import java.math.BigInteger;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** A pipeline for causal profiling: the stage that uses all the CPU is not the one to speed up. The argument is its seconds. */
public final class Invoices {
    private static final BigInteger MODULUS = BigInteger.TWO.pow(1279).subtract(BigInteger.ONE);

    private final BlockingQueue<BigInteger> signed = new ArrayBlockingQueue<>(4);

    private Invoices() {}

    public static void main(String[] args) throws InterruptedException {
        long end = System.nanoTime() + (args.length > 0 ? Long.parseLong(args[0]) : 30) * 1_000_000_000;
        Invoices invoices = new Invoices();
        Thread signer = new Thread(invoices::signAll, "signer");
        signer.start();
        int count = 0;
        for (; System.nanoTime() - end < 0; count++) {
            store(invoices.signed.take());
            Profiler.progress("invoice");
        }
        signer.interrupt();
        System.out.println(count + " invoices");
    }

    private void signAll() {
        try {
            for (long number = 3; ; number++) {
                signed.put(sign(number));
            }
        } catch (InterruptedException done) {
            // No more are wanted.
        }
    }

    private static BigInteger sign(long number) {
        return BigInteger.valueOf(number).modPow(MODULUS.shiftRight(2), MODULUS);
    }

    /** Stands in for a database. */
    private static void store(BigInteger signature) throws InterruptedException {
        Thread.sleep(signature.testBit(0) ? 3 : 5);
    }
}
