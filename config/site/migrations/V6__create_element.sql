CREATE TABLE `element` (
    `id` BIGINT NOT NULL,
    `version` BIGINT DEFAULT 1 NOT NULL,
    `assessment_id` BIGINT NOT NULL,
    `position` BIGINT NOT NULL,
    `type` VARCHAR(10) NOT NULL,
    `prompt` MEDIUMTEXT NOT NULL,
    `mandatory` BOOLEAN DEFAULT false NOT NULL,
    `points` BIGINT DEFAULT 0 NOT NULL,
    `steps` BIGINT DEFAULT 5 NOT NULL,
    PRIMARY KEY (`id`),
    CONSTRAINT uq_element__assessment_id__position UNIQUE (`assessment_id`, `position`),
    CONSTRAINT fk_element__assessment_id FOREIGN KEY (`assessment_id`) REFERENCES `assessment` (`id`) ON DELETE CASCADE
) /*!80000 ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci */;
