package dev.rocprofsys.agent.task;

import dev.rocprofsys.core.event.Name;

/** Tasks that run the same code of the user's, and so share a name and a throttle. */
public record TaskKind(Name name, Name packageName, Throttle throttle) {}
