<site name="Kill" stylesheet="xsl/totals.xsl">
  <source name="totals">
    <sql>
      SELECT 'entry' AS table_name, writer, COUNT(*) AS row_count, COUNT(DISTINCT serial) AS serial_count,
             MAX(serial) AS max_serial, SUM(LENGTH(message)) AS text_length
      FROM entry GROUP BY writer
      UNION ALL
      SELECT 'audit', writer, COUNT(*), COUNT(DISTINCT serial), MAX(serial), SUM(LENGTH(message))
      FROM audit GROUP BY writer
    </sql>
  </source>
  <source name="counts">
    <sql>
      SELECT (SELECT COUNT(*) FROM entry) AS entry_rows,
             (SELECT COUNT(*) FROM audit) AS audit_rows,
             (SELECT COUNT(*) FROM platen_receipts) AS receipt_rows,
             (SELECT COUNT(message) FROM entry WHERE message >= '0') AS message_index_entries,
             (SELECT COUNT(id) FROM platen_receipts WHERE id >= '0') AS receipt_index_entries,
             (SELECT COUNT(posted) FROM platen_receipts WHERE posted >= 0) AS posted_index_entries,
             (SELECT COUNT(*) FROM audit JOIN entry ON entry.message = audit.message
              WHERE entry.serial = audit.serial) AS joined_rows
    </sql>
  </source>
</site>
