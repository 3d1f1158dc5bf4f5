CREATE TABLE `administrator` (
    `id` BIGINT NOT NULL,
    `version` BIGINT DEFAULT 1 NOT NULL,
    `account_id` BIGINT NOT NULL,
    `display_name` VARCHAR(80) NOT NULL,
    PRIMARY KEY (`id`),
    CONSTRAINT uq_administrator__account_id UNIQUE (`account_id`),
    CONSTRAINT fk_administrator__account_id FOREIGN KEY (`account_id`) REFERENCES `platen_accounts` (`id`) ON DELETE CASCADE
) /*!80000 ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci */;
