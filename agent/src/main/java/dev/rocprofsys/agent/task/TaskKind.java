package dev.rocprofsys.agent.task;

import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Name;

/** Tasks that run the same code of the user's, and so share a name. */
public record TaskKind(Name name, Name packageName) {
    public static TaskKind of(Names names, CodeName code) {
        return new TaskKind(names.of("task " + code.simpleName()), names.of(code.packageName()));
    }
}
