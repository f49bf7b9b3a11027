package dev.rocprofsys.core.event;

import java.util.List;

/** Which categories are recorded. An empty allow list allows all, and the deny list has the last word. */
public final class CategoryFilter {
    private final List<String> allowed;
    private final List<String> denied;
    private final boolean allowsAll;

    public CategoryFilter(List<String> allowed, List<String> denied) {
        this.allowed = allowed;
        this.denied = denied;
        this.allowsAll = allowed.isEmpty() && denied.isEmpty();
    }

    public boolean allows(String category) {
        return allowsAll || ((allowed.isEmpty() || has(allowed, category)) && !has(denied, category));
    }

    @SuppressWarnings("ForEachIterable") // An iterator would allocate on the application's thread.
    private static boolean has(List<String> categories, String category) {
        for (int i = 0; i < categories.size(); i++) {
            if (categories.get(i).equalsIgnoreCase(category)) {
                return true;
            }
        }
        return false;
    }
}
