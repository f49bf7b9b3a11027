package dev.rocprofsys.analysis.operation;

import dev.rocprofsys.analysis.measure.Places;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.CallStack;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Puts breakdowns into words and shares. */
final class Parts {
    private static final int MAX_PARTS = 12;
    private static final int MAX_METHODS = 5;
    private static final double LEAST_SHARE = 0.005;

    private Parts() {}

    /** The CPU time is divided among methods as its samples are. */
    static List<Operation.Part> of(Breakdown breakdown) {
        List<Operation.Part> parts = new ArrayList<>();
        double whole = Math.max(
                1, breakdown.expenses().stream().mapToLong(breakdown::mean).sum());
        for (Expense expense : breakdown.expenses().stream().limit(MAX_PARTS).toList()) {
            long left = breakdown.mean(expense);
            String name = breakdown.describe(expense);
            if (expense.equals(Expense.COMPUTING)) {
                Tally<String> methods = methodsOf(breakdown.running());
                for (String method :
                        methods.ranked().stream().limit(MAX_METHODS).toList()) {
                    long nanos = (long) (breakdown.mean(expense) * methods.share(method));
                    parts.add(new Operation.Part(
                            expense.kind(), expense.describe(" in " + method), nanos, nanos / whole));
                    left -= nanos;
                    name = expense.describe(" in other methods");
                }
            }
            parts.add(new Operation.Part(expense.kind(), name, left, left / whole));
        }
        return largest(parts);
    }

    /** Few instances have too few samples to tell methods apart. */
    static List<Operation.Part> excess(Breakdown slow, Breakdown usual) {
        Tally<Expense> more = new Tally<>();
        slow.expenses().forEach(expense -> more.add(expense, Math.max(0, slow.mean(expense) - usual.mean(expense))));
        return largest(more.ranked().stream()
                .limit(MAX_PARTS)
                .map(expense -> new Operation.Part(
                        expense.kind(), slow.describe(expense), more.get(expense), more.share(expense)))
                .toList());
    }

    private static Tally<String> methodsOf(Tally<CallStack> samples) {
        Tally<String> methods = new Tally<>();
        samples.keys()
                .forEach(stack ->
                        methods.add(Places.withoutPackage(stack.caller().function()), samples.get(stack)));
        return methods;
    }

    private static List<Operation.Part> largest(List<Operation.Part> parts) {
        return parts.stream()
                .filter(part -> part.share() >= LEAST_SHARE)
                .sorted(Comparator.comparingLong(Operation.Part::ns).reversed())
                .limit(MAX_PARTS)
                .toList();
    }
}
