CREATE TABLE `saved_draft` (
    `id` BIGINT NOT NULL,
    `version` BIGINT DEFAULT 1 NOT NULL,
    `assessment_id` BIGINT NOT NULL,
    `draft_key` VARCHAR(32) NOT NULL,
    `revision` BIGINT DEFAULT 0 NOT NULL,
    PRIMARY KEY (`id`),
    CONSTRAINT uq_saved_draft__draft_key UNIQUE (`draft_key`),
    CONSTRAINT fk_saved_draft__assessment_id FOREIGN KEY (`assessment_id`) REFERENCES `assessment` (`id`) ON DELETE CASCADE
) /*!80000 ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci */;
