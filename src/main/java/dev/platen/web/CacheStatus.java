package dev.platen.web;

/** The page cache's part in a response, as a {@code Cache-Status} header (RFC 9211). */
enum CacheStatus {
    HIT("Platen; hit"),
    STORED("Platen; fwd=miss; stored"),
    MISS("Platen; fwd=miss");

    private final String header;

    CacheStatus(String header) {
        this.header = header;
    }

    String getHeaderValue() {
        return header;
    }
}
