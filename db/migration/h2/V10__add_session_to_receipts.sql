ALTER TABLE platen_receipts ADD COLUMN session_id CHAR(36);
