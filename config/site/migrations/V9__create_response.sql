CREATE TABLE `response` (
    `id` BIGINT NOT NULL,
    `version` BIGINT DEFAULT 1 NOT NULL,
    `respondent_id` BIGINT NOT NULL,
    `element_id` BIGINT NOT NULL,
    `choice_id` BIGINT,
    `rating` BIGINT,
    `comment` MEDIUMTEXT,
    PRIMARY KEY (`id`),
    INDEX ix_response__element_id__rating (`element_id`, `rating`),
    CONSTRAINT fk_response__respondent_id FOREIGN KEY (`respondent_id`) REFERENCES `respondent` (`id`) ON DELETE CASCADE,
    CONSTRAINT fk_response__element_id FOREIGN KEY (`element_id`) REFERENCES `element` (`id`) ON DELETE CASCADE,
    CONSTRAINT fk_response__choice_id FOREIGN KEY (`choice_id`) REFERENCES `choice` (`id`) ON DELETE CASCADE
) /*!80000 ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci */;
