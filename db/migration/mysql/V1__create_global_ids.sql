CREATE TABLE global_ids (
    class_name VARCHAR(100) NOT NULL PRIMARY KEY,
    next_id    BIGINT NOT NULL CHECK (next_id > 0),
    block_size INT    NOT NULL CHECK (block_size > 0)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci;
