CREATE TABLE global_ids (
    class_name VARCHAR_IGNORECASE(100) NOT NULL PRIMARY KEY,
    next_id    BIGINT NOT NULL CHECK (next_id > 0),
    block_size INT    NOT NULL CHECK (block_size > 0)
);
