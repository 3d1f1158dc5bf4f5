CREATE TABLE `choice` (
    `id` BIGINT NOT NULL,
    `version` BIGINT DEFAULT 1 NOT NULL,
    `element_id` BIGINT NOT NULL,
    `position` BIGINT NOT NULL,
    `label` VARCHAR(500) NOT NULL,
    `correct` BOOLEAN DEFAULT false NOT NULL,
    PRIMARY KEY (`id`),
    CONSTRAINT fk_choice__element_id FOREIGN KEY (`element_id`) REFERENCES `element` (`id`) ON DELETE CASCADE
) /*!80000 ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci */;
