package dev.rocprofsys.nativebridge.ompt;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** As many teams as have ever been at work at once. A region keeps its team's id in its ompt_data_t. */
final class Teams {
    static final long NONE = 0;

    private volatile Team[] teams = {};

    Team claim() {
        for (Team team : teams) {
            if (team.tryClaim()) {
                return team;
            }
        }
        return addClaimed();
    }

    @Nullable
    Team withId(long id) {
        Team[] all = teams;
        return id > 0 && id <= all.length ? all[(int) id - 1] : null;
    }

    private synchronized Team addClaimed() {
        Team[] more = Arrays.copyOf(teams, teams.length + 1);
        Team team = new Team(more.length);
        more[more.length - 1] = team;
        teams = more;
        return team;
    }
}
