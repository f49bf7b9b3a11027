package dev.rocprofsys.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Prints the script that completes commands and flags in Bash and Zsh.")
final class CompletionCommand implements Runnable {
    /** Completes {@code rocprof-sys-run} as {@code rocprof-sys run}. */
    private static final String NATIVE_NAMES = """
            function _complete_rocprof-sys_native_name() {
              local COMP_LINE=${COMP_LINE/rocprof-sys-/rocprof-sys }
              local COMP_CWORD=$((COMP_CWORD + 1))
              local COMP_WORDS=(rocprof-sys "${COMP_WORDS[0]##*rocprof-sys-}" "${COMP_WORDS[@]:1}")
              _complete_rocprof-sys
            }
            complete -F _complete_rocprof-sys_native_name -o default rocprof-sys-{run,sample,instrument,causal,avail,attach}
            """;

    @Override
    public void run() {
        System.out.print(AutoComplete.bash("rocprof-sys", Cli.commandLine()) + NATIVE_NAMES);
    }
}
