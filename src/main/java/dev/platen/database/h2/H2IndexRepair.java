package dev.platen.database.h2;

import org.h2.engine.Database;
import org.h2.index.Index;
import org.h2.mvstore.Cursor;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.db.MVPrimaryIndex;
import org.h2.mvstore.db.MVSecondaryIndex;
import org.h2.mvstore.db.MVTable;
import org.h2.result.SearchRow;
import org.h2.table.Table;
import org.h2.value.Value;
import org.h2.value.ValueNull;
import org.h2.value.VersionedValue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Repairs a file that was written without {@link H2WriteLock} and then killed: rolls back the uncommitted entries that
 * have no undo log, and makes each index agree with its table. A row that H2 saved as committed is never removed.
 */
final class H2IndexRepair {

    private static final Logger log = LoggerFactory.getLogger(H2IndexRepair.class);

    /** The MVStore version that marks a file as checked. H2 leaves this number to the application. */
    private static final int CHECKED_STORE_VERSION = 1;

    private H2IndexRepair() {}

    /** Checks each file once. No other session may use {@code engine} meanwhile. */
    static void repairOnce(Database engine) {
        MVStore store = engine.getStore().getMvStore();
        if (store.getStoreVersion() >= CHECKED_STORE_VERSION
                || engine.getSessionCount() > 1
                || !engine.getInDoubtTransactions().isEmpty()) {
            return;
        }
        MVStore.TxCounter cursorVersion = store.registerVersionUsage();
        try {
            for (Table table : engine.getAllTablesAndViews()) {
                if (table instanceof MVTable
                        && table.getScanIndex(engine.getSystemSession()) instanceof MVPrimaryIndex rows) {
                    repairTable(table, rows.getMVMap());
                }
            }
        } finally {
            store.deregisterVersionUsage(cursorVersion);
        }
        store.setStoreVersion(CHECKED_STORE_VERSION);
        store.commit();
    }

    private static void repairTable(Table table, MVMap<Long, VersionedValue<SearchRow>> rows) {
        long repairCount = rollBackUncommittedEntries(rows);
        for (Index index : table.getIndexes()) {
            if (index instanceof MVSecondaryIndex secondary) {
                repairCount += rollBackUncommittedEntries(secondary.getMVMap()) + repairIndex(secondary, rows);
            }
        }
        if (repairCount > 0) {
            log.warn(
                    "Repaired {} row or index entries of the table {} after an unclean shutdown",
                    repairCount,
                    table.getName());
        }
    }

    @SuppressWarnings("unchecked") // H2 stores a committed value as its own VersionedValue.
    private static <K, V> long rollBackUncommittedEntries(MVMap<K, VersionedValue<V>> map) {
        long repairCount = 0;
        for (Cursor<K, VersionedValue<V>> cursor = map.cursor(null); cursor.hasNext(); ) {
            K key = cursor.next();
            if (cursor.getValue().getOperationId() != 0) {
                V committed = cursor.getValue().getCommittedValue();
                if (committed == null) {
                    map.remove(key);
                } else {
                    map.put(key, (VersionedValue<V>) committed);
                }
                repairCount++;
            }
        }
        return repairCount;
    }

    private static long repairIndex(MVSecondaryIndex index, MVMap<Long, VersionedValue<SearchRow>> rows) {
        MVMap<SearchRow, VersionedValue<Value>> entries = index.getMVMap();
        long repairCount = 0;
        for (SearchRow entry : entries.keySet()) {
            VersionedValue<SearchRow> row = rows.get(entry.getKey());
            if (row == null || entries.getKeyType().compare(entry, createEntry(index, entry.getKey(), row)) != 0) {
                entries.remove(entry);
                repairCount++;
            }
        }
        if (entries.sizeAsLong() < rows.sizeAsLong()) {
            for (var row : rows.entrySet()) {
                if (entries.putIfAbsent(createEntry(index, row.getKey(), row.getValue()), ValueNull.INSTANCE) == null) {
                    repairCount++;
                }
            }
        }
        return repairCount;
    }

    private static SearchRow createEntry(Index index, long rowKey, VersionedValue<SearchRow> row) {
        SearchRow entry = index.getRowFactory().createRow();
        entry.copyFrom(row.getCurrentValue());
        entry.setKey(rowKey);
        return entry;
    }
}
