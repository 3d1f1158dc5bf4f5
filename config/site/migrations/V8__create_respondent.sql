CREATE TABLE `respondent` (
    `id` BIGINT NOT NULL,
    `version` BIGINT DEFAULT 1 NOT NULL,
    `assessment_id` BIGINT NOT NULL,
    `name` VARCHAR(200) NOT NULL,
    `token` VARCHAR(32) NOT NULL,
    `answered` DATETIME(6),
    `score` BIGINT,
    PRIMARY KEY (`id`),
    CONSTRAINT uq_respondent__token UNIQUE (`token`),
    CONSTRAINT fk_respondent__assessment_id FOREIGN KEY (`assessment_id`) REFERENCES `assessment` (`id`) ON DELETE CASCADE
) /*!80000 ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci */;
