CREATE TABLE platen_file_chunks (
    file_id     BIGINT NOT NULL,
    chunk_index INT    NOT NULL,
    content     MEDIUMBLOB NOT NULL,
    PRIMARY KEY (file_id, chunk_index),
    FOREIGN KEY (file_id) REFERENCES platen_files (id) ON DELETE CASCADE
) ENGINE = InnoDB;
