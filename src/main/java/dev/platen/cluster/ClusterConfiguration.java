package dev.platen.cluster;

import dev.platen.database.ConditionalOnDatabase;
import dev.platen.database.Database;
import dev.platen.refresh.RefreshService;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.sources.SourceChange;
import dev.platen.sources.SourceService;
import java.time.Clock;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Makes a server on MySQL a cluster node. These beans do not exist on H2, for a static directory or in a command. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnDatabase
@ConditionalOnWebApplication
@Conditional(ClusterConfiguration.OnSharedDatabase.class)
class ClusterConfiguration {

    static final class OnSharedDatabase implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return Database.isShared(context.getEnvironment());
        }
    }

    private final NodeId nodeId = NodeId.random();
    private final PollSignal pollSignal = new PollSignal();
    private final ClusterConnectivity connectivity = new ClusterConnectivity();
    private final RefreshOutbox outbox = new RefreshOutbox();
    private final JdbcClient jdbc;
    private final ClusterStateRepository clusterState;

    ClusterConfiguration(Database database) {
        this.jdbc = JdbcClient.create(new NetworkTimeoutDataSource(database.createDedicatedPool("cluster")));
        this.clusterState = new ClusterStateRepository(jdbc, nodeId);
        clusterState.ensureRow();
    }

    @Bean
    SourceChangeReplicator sourceChangeReplicator(SourceService sources) {
        return new SourceChangeReplicator(new SourceChangeRepository(jdbc, nodeId), sources::applyRemoteChange);
    }

    @Bean
    RefreshFollower refreshFollower(RefreshService refreshService, ArmedGenerationHolder generationHolder) {
        return new RefreshFollower(refreshService, generationHolder, outbox, clusterState, pollSignal);
    }

    @Bean
    LocalNode localNode(
            ClusterProperties properties,
            Environment environment,
            ArmedGenerationHolder generationHolder,
            RefreshService refreshService,
            RefreshFollower follower) {
        return new LocalNode(
                nodeId,
                LocalNode.createNameSupplier(properties, environment),
                generationHolder,
                refreshService,
                follower);
    }

    @Bean
    ClusterMembership clusterMembership(LocalNode localNode, ClusterProperties properties) {
        return new ClusterMembership(new NodeRepository(jdbc), localNode, properties.departure());
    }

    @Bean
    ClusterPoller clusterPoller(
            SourceChangeReplicator replicator,
            ReadYourWritesTracker writeTracker,
            RefreshFollower follower,
            ClusterMembership membership) {
        return new ClusterPoller(
                replicator, writeTracker, outbox, clusterState, follower, membership, connectivity, pollSignal);
    }

    @Bean
    DatabaseClusterCoordinator clusterCoordinator(
            RefreshFollower follower, LocalNode localNode, ClusterMembership membership) {
        return new DatabaseClusterCoordinator(outbox, follower, localNode, membership, connectivity, pollSignal);
    }

    @Bean
    ReadYourWritesTracker readYourWritesTracker(SourceService sources, Clock clock) {
        return new ReadYourWritesTracker(nodeId, sources::applyRemoteChange, clock);
    }

    @Bean
    ReadYourWritesFilter readYourWritesFilter(ReadYourWritesTracker writeTracker) {
        return new ReadYourWritesFilter(writeTracker, new InvalidationCookieCodec(clusterState.readCookieKey()));
    }

    /** Enqueues first, so that a change is pending publication before its token number is assigned. */
    @Bean
    SourceChange.Listener localChangeListener(SourceChangeReplicator replicator, ReadYourWritesFilter filter) {
        return change -> {
            replicator.enqueueChange(change);
            filter.onSourceChange(change);
        };
    }

    @Bean
    ClusterMeters clusterMeters(
            SourceChangeReplicator replicator,
            ReadYourWritesTracker writeTracker,
            RefreshFollower follower,
            ClusterMembership membership) {
        return new ClusterMeters(replicator, writeTracker, outbox, follower, membership, connectivity);
    }
}
