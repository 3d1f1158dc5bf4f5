CREATE TABLE platen_files (
    id                 BIGINT       NOT NULL PRIMARY KEY,
    name               VARCHAR(255) NOT NULL,
    media_type         VARCHAR(255) NOT NULL,
    size               BIGINT       NOT NULL,
    unreferenced_since BIGINT
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_as_ci;
