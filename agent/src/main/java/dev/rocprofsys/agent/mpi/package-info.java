/** MPI calls through Open MPI's Java bindings or MPJ Express, and the arrows between the ranks that make them. */
@NullMarked
package dev.rocprofsys.agent.mpi;

import org.jspecify.annotations.NullMarked;
