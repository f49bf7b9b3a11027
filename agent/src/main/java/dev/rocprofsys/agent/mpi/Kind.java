package dev.rocprofsys.agent.mpi;

/** What a routine means for the pairing of messages. */
enum Kind {
    PLAIN,
    INIT,
    ABORT,

    /** Returns a number that is worth recording. */
    QUERY,

    SEND,
    RECEIVE,
    SEND_AND_RECEIVE,
    POST_RECEIVE,
    PROBE,

    /** Claims a message, for one of the next two to receive. */
    MATCH,
    RECEIVE_MATCHED,
    POST_MATCHED,

    PREPARE_SEND,
    PREPARE_RECEIVE,
    START,

    /** Its statuses are in the order of its requests. */
    COMPLETE,

    /** Each of its statuses has the index of its request. */
    COMPLETE_SOME,
    CANCEL,
    FREE_REQUEST,

    DUPLICATE,

    /** Makes a communicator of other members than its parent's. */
    CREATE,

    /** Makes an intercommunicator, whose two groups have no parent in common. */
    JOIN,
    FREE_COMMUNICATOR
}
