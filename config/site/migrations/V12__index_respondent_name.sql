CREATE INDEX ix_respondent__assessment_id__name ON `respondent` (`assessment_id`, `name`);
