CREATE TABLE platen_receipts (
    id       CHAR(32) NOT NULL PRIMARY KEY,
    posted   BIGINT NOT NULL,
    location VARCHAR(4000) NOT NULL,
    INDEX platen_receipts_posted (posted)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;
