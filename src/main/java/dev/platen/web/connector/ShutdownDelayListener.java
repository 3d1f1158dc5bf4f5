package dev.platen.web.connector;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * Delays shutdown by {@code platen.shutdown.notice}, so that a load balancer can stop routing to this node. Boot fails
 * readiness just before this event, and closes and drains the port just after it.
 */
@Component
@ConditionalOnWebApplication
record ShutdownDelayListener(
        ApplicationContext context, TomcatConnectorCustomizer connector, ShutdownProperties properties) {

    private static final Logger log = LoggerFactory.getLogger(ShutdownDelayListener.class);

    @EventListener
    @Order(Ordered.HIGHEST_PRECEDENCE)
    void delayShutdown(ContextClosedEvent event) {
        // The management context's event is propagated to this context too.
        if (!event.getApplicationContext().equals(context)) {
            return;
        }
        // Disable keep-alive, so that no client sends a request on a connection that is about to close.
        connector.getProtocol().setMaxKeepAliveRequests(1);
        Duration notice = properties.resolveNotice(context.getEnvironment());
        if (notice.isZero()) {
            return;
        }
        log.info("No longer ready; serving for another {} ms (platen.shutdown.notice)", notice.toMillis());
        try {
            Thread.sleep(notice.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
