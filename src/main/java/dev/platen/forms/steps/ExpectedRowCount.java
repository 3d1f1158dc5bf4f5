package dev.platen.forms.steps;

/** The number of rows that a statement must return or affect. */
enum ExpectedRowCount {
    NONE,
    ONE,
    SOME,
    ANY;

    boolean allows(long rowCount) {
        return switch (this) {
            case NONE -> rowCount == 0;
            case ONE -> rowCount == 1;
            case SOME -> rowCount > 0;
            case ANY -> true;
        };
    }
}
