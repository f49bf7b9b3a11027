/** What the agent keeps for each thread, and how a thread finds it. */
@NullMarked
package dev.rocprofsys.agent.thread;

import org.jspecify.annotations.NullMarked;
