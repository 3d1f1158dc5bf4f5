package dev.platen.diagnostics;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.stereotype.Component;

/** {@code /actuator/errors}: this node's recent render and source errors, latest first. */
@Component
@Endpoint(id = "errors")
class ErrorsEndpoint {

    private static final Duration MAX_AGE = Duration.ofDays(1);

    record ErrorsDescriptor(List<ErrorGroup> errors) {}

    private final List<ErrorGroup.Provider> providers;
    private final Clock clock;

    ErrorsEndpoint(List<ErrorGroup.Provider> providers, Clock clock) {
        this.providers = providers;
        this.clock = clock;
    }

    @ReadOperation
    ErrorsDescriptor getErrors() {
        Instant oldest = clock.instant().minus(MAX_AGE);
        return new ErrorsDescriptor(providers.stream()
                .flatMap(provider -> provider.getErrorGroups().stream())
                .filter(group -> group.lastAt().isAfter(oldest))
                .sorted(Comparator.comparing(ErrorGroup::lastAt).reversed())
                .toList());
    }
}
