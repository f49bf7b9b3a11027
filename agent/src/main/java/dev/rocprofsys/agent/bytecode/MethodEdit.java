package dev.rocprofsys.agent.bytecode;

/** What is done to each method of a class. */
public interface MethodEdit {
    void apply(Code code);
}
