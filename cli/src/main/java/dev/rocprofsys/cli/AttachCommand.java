package dev.rocprofsys.cli;

import picocli.CommandLine.Command;

@Command(name = "attach")
final class AttachCommand {}
