CREATE TABLE `administrator_action` (
    `id` BIGINT NOT NULL,
    `version` BIGINT DEFAULT 1 NOT NULL,
    `owner` BIGINT NOT NULL,
    `happened` DATETIME(6) NOT NULL,
    `action` VARCHAR(20) NOT NULL,
    `subject` VARCHAR(200),
    PRIMARY KEY (`id`),
    CONSTRAINT fk_administrator_action__owner FOREIGN KEY (`owner`) REFERENCES `platen_accounts` (`id`) ON DELETE CASCADE
) /*!80000 ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci */;
