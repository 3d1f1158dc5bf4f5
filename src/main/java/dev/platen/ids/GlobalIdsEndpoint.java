package dev.platen.ids;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;

/** Reports the reserved blocks of each ID class, and allocates IDs. */
@Endpoint(id = "globalids")
final class GlobalIdsEndpoint {

    record GlobalIdsDescriptor(List<IdClassDescriptor> classes) implements OperationResponseBody {}

    sealed interface AllocationDescriptor extends OperationResponseBody {}

    record AllocatedIdsDescriptor(List<Long> ids) implements AllocationDescriptor {}

    record ErrorDescriptor(String error) implements AllocationDescriptor {}

    private final GlobalIds ids;

    GlobalIdsEndpoint(GlobalIds ids) {
        this.ids = ids;
    }

    @ReadOperation
    GlobalIdsDescriptor getClasses() {
        return new GlobalIdsDescriptor(ids.describeClasses());
    }

    @WriteOperation
    WebEndpointResponse<AllocationDescriptor> allocateIds(@Selector String className, @Nullable Integer count) {
        try {
            long[] allocated = ids.next(className, count == null ? 1 : count);
            return new WebEndpointResponse<>(
                    new AllocatedIdsDescriptor(Arrays.stream(allocated).boxed().toList()));
        } catch (IllegalArgumentException e) {
            return createErrorResponse(e, WebEndpointResponse.STATUS_BAD_REQUEST);
        } catch (IdsUnavailableException e) {
            return createErrorResponse(e, WebEndpointResponse.STATUS_SERVICE_UNAVAILABLE);
        }
    }

    private static WebEndpointResponse<AllocationDescriptor> createErrorResponse(RuntimeException cause, int status) {
        return new WebEndpointResponse<>(new ErrorDescriptor(String.valueOf(cause.getMessage())), status);
    }
}
