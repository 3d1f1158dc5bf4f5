CREATE TABLE `assessment` (
    `id` BIGINT NOT NULL,
    `version` BIGINT DEFAULT 1 NOT NULL,
    `owner` BIGINT NOT NULL,
    `title` VARCHAR(200) NOT NULL,
    `kind` VARCHAR(10) NOT NULL,
    `accepting` BOOLEAN DEFAULT true NOT NULL,
    `created` DATETIME(6) NOT NULL,
    PRIMARY KEY (`id`),
    CONSTRAINT fk_assessment__owner FOREIGN KEY (`owner`) REFERENCES `platen_accounts` (`id`) ON DELETE CASCADE
) /*!80000 ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci */;
