package dev.platen.database.pool;

import com.mysql.cj.MysqlConnection;
import com.mysql.cj.Query;
import com.mysql.cj.exceptions.ExceptionFactory;
import com.mysql.cj.exceptions.MysqlErrorNumbers;
import com.mysql.cj.interceptors.QueryInterceptor;
import com.mysql.cj.log.Log;
import com.mysql.cj.protocol.Resultset;
import com.mysql.cj.protocol.ServerSession;
import java.util.Properties;
import java.util.function.Supplier;

/** Simulates a proxy that rejects each statement containing the URL's {@code rejectedSql} property. */
public final class RejectingQueryInterceptor implements QueryInterceptor {

    private String rejectedSql = "";

    @Override
    public QueryInterceptor init(MysqlConnection connection, Properties properties, Log log) {
        rejectedSql = properties.getProperty("rejectedSql");
        return this;
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public <T extends Resultset> T preProcess(Supplier<String> sql, Query query) {
        if (sql.get().contains(rejectedSql)) {
            throw ExceptionFactory.createException(
                    rejectedSql + " is not supported",
                    "42000",
                    MysqlErrorNumbers.ER_NOT_SUPPORTED_YET,
                    false,
                    null,
                    null);
        }
        return null;
    }

    @Override
    public <T extends Resultset> T postProcess(Supplier<String> sql, Query query, T result, ServerSession session) {
        return null;
    }

    @Override
    public boolean executeTopLevelOnly() {
        return true;
    }

    @Override
    public void destroy() {}
}
