-- Not a BLOB: H2 reads and deletes LOBs outside the lock that keeps its file consistent.
CREATE TABLE platen_file_chunks (
    file_id     BIGINT NOT NULL,
    chunk_index INT    NOT NULL,
    content     VARBINARY(65536) NOT NULL,
    PRIMARY KEY (file_id, chunk_index),
    FOREIGN KEY (file_id) REFERENCES platen_files (id) ON DELETE CASCADE
);
