-- The owner has no password, and cannot sign in until it is given one. New keys are handed out above those given here.
INSERT INTO platen_accounts (id, name) VALUES (-1, 'sample');
INSERT INTO administrator (id, account_id, display_name) VALUES (1, -1, 'Platen');

INSERT INTO assessment (id, owner, title, kind, created) VALUES
  (1, -1, 'A short test on printing', 'test', '2026-09-01 09:00:00'),
  (2, -1, 'Avis sur l''atelier de typographie', 'survey', '2026-09-02 09:00:00');

INSERT INTO administrator_action (id, owner, happened, action, subject)
  SELECT id, owner, created, 'created', title FROM assessment WHERE owner = -1;

INSERT INTO element (id, assessment_id, position, type, prompt, mandatory, points) VALUES
  (1, 1, 1, 'text', 'Two questions earn points. The third is for your own words.', FALSE, 0),
  (2, 1, 2, 'one', 'Which part of a hand press pushes the paper against the type?', TRUE, 1),
  (3, 1, 3, 'several', 'Which of these typefaces have no serifs?', TRUE, 2),
  (4, 1, 4, 'free', 'What does kerning change?', FALSE, 0),
  (5, 2, 1, 'scale', 'De 1 à 5, l''atelier vous a-t-il été utile ?', TRUE, 0),
  (6, 2, 2, 'one', 'Le rythme était…', FALSE, 0),
  (7, 2, 3, 'free', 'Que faudrait-il changer ?', FALSE, 0);

INSERT INTO choice (id, element_id, position, label, correct) VALUES
  (1, 2, 1, 'The chase', FALSE), (2, 2, 2, 'The platen', TRUE), (3, 2, 3, 'The galley', FALSE),
  (4, 3, 1, 'Futura', TRUE), (5, 3, 2, 'Baskerville', FALSE), (6, 3, 3, 'Univers', TRUE),
  (7, 6, 1, 'trop lent', FALSE), (8, 6, 2, 'le bon', FALSE), (9, 6, 3, 'trop rapide', FALSE);

-- Made-up answers, so that the charts have something to show. Every link is used up, so none can be guessed and answered.
INSERT INTO respondent (id, assessment_id, name, token, answered, score) VALUES
  (1, 1, 'Sample 1', 'sample-1', '2026-09-03 10:05:00', 3),
  (2, 1, 'Sample 2', 'sample-2', '2026-09-03 10:09:00', 1),
  (3, 1, 'Sample 3', 'sample-3', '2026-09-03 10:12:00', 3),
  (4, 1, 'Sample 4', 'sample-4', '2026-09-03 10:20:00', 2),
  (5, 2, 'Exemple 1', 'sample-5', '2026-09-04 17:00:00', NULL),
  (6, 2, 'Exemple 2', 'sample-6', '2026-09-04 17:30:00', NULL),
  (7, 2, 'Exemple 3', 'sample-7', '2026-09-05 08:15:00', NULL);

INSERT INTO response (id, respondent_id, element_id, choice_id) VALUES
  (1, 1, 2, 2), (2, 1, 3, 4), (3, 1, 3, 6),
  (4, 2, 2, 2), (5, 2, 3, 4), (6, 2, 3, 5),
  (7, 3, 2, 2), (8, 3, 3, 4), (9, 3, 3, 6),
  (10, 4, 2, 1), (11, 4, 3, 4), (12, 4, 3, 6),
  (13, 5, 6, 8), (14, 6, 6, 8), (15, 7, 6, 9);

INSERT INTO response (id, respondent_id, element_id, rating) VALUES (16, 5, 5, 5), (17, 6, 5, 4), (18, 7, 5, 4);

INSERT INTO response (id, respondent_id, element_id, comment) VALUES
  (19, 1, 4, 'The space between one particular pair of letters.'),
  (20, 4, 4, 'How close two letters sit, as in AV.'),
  (21, 7, 7, 'Plus de temps à la presse.');
