package dev.platen.ids;

import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The {@code global_ids} table. A reservation is one auto-committed compare-and-set {@code UPDATE}, so a node that
 * stalls or crashes holds no lock. If the response is lost, the block is skipped: IDs get a gap, never a duplicate.
 */
final class IdBlockRepository {

    private static final Logger log = LoggerFactory.getLogger(IdBlockRepository.class);

    /** Below {@link Long#MAX_VALUE}, so that the cursor of an exhausted block cannot overflow. */
    static final long MAX_ID = 9_000_000_000_000_000_000L;

    private static final int TIMEOUT_SECONDS = 5;

    private record Row(long nextId, int blockSize) {}

    private final JdbcClient jdbc;
    private final Runnable syncCommits;
    private final int newBlockSize;

    IdBlockRepository(DataSource autoCommitDataSource, Runnable syncCommits, int newBlockSize) {
        JdbcTemplate template = new JdbcTemplate(autoCommitDataSource);
        template.setQueryTimeout(TIMEOUT_SECONDS);
        this.jdbc = JdbcClient.create(template);
        this.syncCommits = syncCommits;
        this.newBlockSize = newBlockSize;
    }

    List<String> findClassNames(int limit) {
        return jdbc.sql("SELECT class_name FROM global_ids ORDER BY class_name LIMIT ?")
                .param(limit)
                .query((row, rowIndex) -> row.getString(1))
                .list();
    }

    /** Reserves {@code size} IDs, or the class's {@code block_size} if larger, none of them below {@code floor}. */
    IdBlock reserveBlock(String className, long floor, long size) {
        while (true) {
            Optional<Row> existingRow = findRow(className);
            if (existingRow.isEmpty()) {
                insertRow(className);
                continue;
            }
            Row row = existingRow.get();
            long first = Math.max(row.nextId(), floor);
            if (first > MAX_ID) {
                throw new DataIntegrityViolationException("next_id exceeds the maximum ID " + MAX_ID);
            }
            long end = Math.min(MAX_ID + 1, first + Math.max(size, row.blockSize()));
            int updatedCount = jdbc.sql("UPDATE global_ids SET next_id = ? WHERE class_name = ? AND next_id = ?")
                    .params(end, className, row.nextId())
                    .update();
            if (updatedCount == 1) {
                syncCommits.run();
                return new IdBlock(first, end);
            }
        }
    }

    private Optional<Row> findRow(String className) {
        return jdbc.sql("SELECT next_id, block_size FROM global_ids WHERE class_name = ?")
                .param(className)
                .query((row, rowIndex) -> new Row(row.getLong(1), row.getInt(2)))
                .optional();
    }

    private void insertRow(String className) {
        try {
            jdbc.sql("INSERT INTO global_ids (class_name, next_id, block_size) VALUES (?, 1, ?)")
                    .params(className, newBlockSize)
                    .update();
        } catch (DuplicateKeyException e) {
            log.debug("Another node created the ID class {} first", className);
        }
    }
}
