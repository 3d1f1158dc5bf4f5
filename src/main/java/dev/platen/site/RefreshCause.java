package dev.platen.site;

/** The event that caused a refresh. */
public enum RefreshCause {
    /** The process is starting. */
    START,
    /** A client called the refresh endpoint. */
    REQUEST,
    /** The trigger file was modified. Other nodes may detect the same modification. */
    TRIGGER,
    /** Another node was refreshed to these files. */
    FOLLOW,
    /** A file was saved in dev mode, or the armed files are reloaded. The refresh must have no irreversible effect. */
    SAVE
}
