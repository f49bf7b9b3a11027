package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.replay.Change;
import java.util.function.Supplier;

/**
 * A fault that a rule has seen signs of. It becomes a finding if a replay with its change saves enough.
 *
 * @param words makes the finding, without its cost
 */
public record Suspect(Change change, Supplier<Finding> words) {}
