import * as $protobuf from "../runtime.ts";
import Long = require("long");

/** Namespace picket. */
export namespace picket {

    /** Namespace v1. */
    namespace v1 {

        /**
         * Properties of a TargetRow.
         * @deprecated Use picket.v1.TargetRow.$Properties instead.
         */
        interface ITargetRow extends picket.v1.TargetRow.$Properties {
        }

        /** Represents a TargetRow. */
        class TargetRow {

            /**
             * Constructs a new TargetRow.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.TargetRow.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** TargetRow namespace. */
            namespace: string;

            /** TargetRow probe. */
            probe: string;

            /** TargetRow target. */
            target: string;

            /** TargetRow location. */
            location: string;

            /** TargetRow timeline. */
            timeline: Uint8Array;

            /** TargetRow log. */
            log: Uint8Array;

            /** TargetRow lastRunMs. */
            lastRunMs: number;

            /** TargetRow failedRuns. */
            failedRuns: number;

            /** TargetRow outcome. */
            outcome: picket.v1.Change;

            /** TargetRow sinceMs. */
            sinceMs: number;

            /** TargetRow recoveredMs. */
            recoveredMs: number;

            /** TargetRow failedIntervalMs. */
            failedIntervalMs: number;

            /** TargetRow expiryMs. */
            expiryMs: number;

            /** TargetRow episode. */
            episode: picket.v1.Episode;

            /** TargetRow maintenance. */
            maintenance: picket.v1.MaintenanceRow;

            /** TargetRow removedMs. */
            removedMs: number;

            /** TargetRow writtenMs. */
            writtenMs: number;

            /** TargetRow renewedMs. */
            renewedMs: number;

            /**
             * Encodes the specified TargetRow message. Does not implicitly {@link picket.v1.TargetRow.verify|verify} messages.
             * @param message TargetRow message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.TargetRow.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a TargetRow message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.TargetRow & picket.v1.TargetRow.$Shape} TargetRow
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.TargetRow & picket.v1.TargetRow.$Shape;
        }

        namespace TargetRow {

            /** Properties of a TargetRow. */
            interface $Properties {

                /** TargetRow namespace */
                namespace?: string;

                /** TargetRow probe */
                probe?: string;

                /** TargetRow target */
                target?: string;

                /** TargetRow location */
                location?: string;

                /** TargetRow timeline */
                timeline?: Uint8Array;

                /** TargetRow log */
                log?: Uint8Array;

                /** TargetRow lastRunMs */
                lastRunMs?: number;

                /** TargetRow failedRuns */
                failedRuns?: number;

                /** TargetRow outcome */
                outcome?: picket.v1.Change.$Properties;

                /** TargetRow sinceMs */
                sinceMs?: number;

                /** TargetRow recoveredMs */
                recoveredMs?: number;

                /** TargetRow failedIntervalMs */
                failedIntervalMs?: number;

                /** TargetRow expiryMs */
                expiryMs?: number;

                /** TargetRow episode */
                episode?: picket.v1.Episode.$Properties;

                /** TargetRow maintenance */
                maintenance?: picket.v1.MaintenanceRow.$Properties;

                /** TargetRow removedMs */
                removedMs?: number;

                /** TargetRow writtenMs */
                writtenMs?: number;

                /** TargetRow renewedMs */
                renewedMs?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a TargetRow. */
            type $Shape = picket.v1.TargetRow.$Properties;
        }

        /**
         * Properties of a Timeline.
         * @deprecated Use picket.v1.Timeline.$Properties instead.
         */
        interface ITimeline extends picket.v1.Timeline.$Properties {
        }

        /** Represents a Timeline. */
        class Timeline {

            /**
             * Constructs a new Timeline.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Timeline.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Timeline startMs. */
            startMs: number;

            /** Timeline spans. */
            spans: number[];

            /** Timeline state. */
            state: number;

            /**
             * Encodes the specified Timeline message. Does not implicitly {@link picket.v1.Timeline.verify|verify} messages.
             * @param message Timeline message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Timeline.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Timeline message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Timeline & picket.v1.Timeline.$Shape} Timeline
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Timeline & picket.v1.Timeline.$Shape;
        }

        namespace Timeline {

            /** Properties of a Timeline. */
            interface $Properties {

                /** Timeline startMs */
                startMs?: number;

                /** Timeline spans */
                spans?: number[];

                /** Timeline state */
                state?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Timeline. */
            type $Shape = picket.v1.Timeline.$Properties;
        }

        /**
         * Properties of a ChangeLog.
         * @deprecated Use picket.v1.ChangeLog.$Properties instead.
         */
        interface IChangeLog extends picket.v1.ChangeLog.$Properties {
        }

        /** Represents a ChangeLog. */
        class ChangeLog {

            /**
             * Constructs a new ChangeLog.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.ChangeLog.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** ChangeLog changes. */
            changes: picket.v1.Change[];

            /** ChangeLog episodes. */
            episodes: picket.v1.Episode[];

            /** ChangeLog droppedChanges. */
            droppedChanges: number;

            /**
             * Encodes the specified ChangeLog message. Does not implicitly {@link picket.v1.ChangeLog.verify|verify} messages.
             * @param message ChangeLog message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.ChangeLog.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a ChangeLog message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.ChangeLog & picket.v1.ChangeLog.$Shape} ChangeLog
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.ChangeLog & picket.v1.ChangeLog.$Shape;
        }

        namespace ChangeLog {

            /** Properties of a ChangeLog. */
            interface $Properties {

                /** ChangeLog changes */
                changes?: picket.v1.Change.$Properties[];

                /** ChangeLog episodes */
                episodes?: picket.v1.Episode.$Properties[];

                /** ChangeLog droppedChanges */
                droppedChanges?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a ChangeLog. */
            type $Shape = picket.v1.ChangeLog.$Properties;
        }

        /**
         * Properties of a Change.
         * @deprecated Use picket.v1.Change.$Properties instead.
         */
        interface IChange extends picket.v1.Change.$Properties {
        }

        /** Represents a Change. */
        class Change {

            /**
             * Constructs a new Change.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Change.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Change atMs. */
            atMs: number;

            /** Change state. */
            state: string;

            /** Change reason. */
            reason: string;

            /** Change detail. */
            detail: string;

            /**
             * Encodes the specified Change message. Does not implicitly {@link picket.v1.Change.verify|verify} messages.
             * @param message Change message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Change.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Change message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Change & picket.v1.Change.$Shape} Change
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Change & picket.v1.Change.$Shape;
        }

        namespace Change {

            /** Properties of a Change. */
            interface $Properties {

                /** Change atMs */
                atMs?: number;

                /** Change state */
                state?: string;

                /** Change reason */
                reason?: string;

                /** Change detail */
                detail?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Change. */
            type $Shape = picket.v1.Change.$Properties;
        }

        /**
         * Properties of an Episode.
         * @deprecated Use picket.v1.Episode.$Properties instead.
         */
        interface IEpisode extends picket.v1.Episode.$Properties {
        }

        /** Represents an Episode. */
        class Episode {

            /**
             * Constructs a new Episode.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Episode.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Episode incident. */
            incident: string;

            /** Episode startMs. */
            startMs: number;

            /** Episode endMs. */
            endMs: number;

            /** Episode longestLullMs. */
            longestLullMs: number;

            /**
             * Encodes the specified Episode message. Does not implicitly {@link picket.v1.Episode.verify|verify} messages.
             * @param message Episode message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Episode.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes an Episode message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Episode & picket.v1.Episode.$Shape} Episode
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Episode & picket.v1.Episode.$Shape;
        }

        namespace Episode {

            /** Properties of an Episode. */
            interface $Properties {

                /** Episode incident */
                incident?: string;

                /** Episode startMs */
                startMs?: number;

                /** Episode endMs */
                endMs?: number;

                /** Episode longestLullMs */
                longestLullMs?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of an Episode. */
            type $Shape = picket.v1.Episode.$Properties;
        }

        /**
         * Properties of a Checkpoint.
         * @deprecated Use picket.v1.Checkpoint.$Properties instead.
         */
        interface ICheckpoint extends picket.v1.Checkpoint.$Properties {
        }

        /** Represents a Checkpoint. */
        class Checkpoint {

            /**
             * Constructs a new Checkpoint.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Checkpoint.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Checkpoint throughMs. */
            throughMs: number;

            /** Checkpoint keptSinceMs. */
            keptSinceMs: number;

            /** Checkpoint retentionMs. */
            retentionMs: number;

            /** Checkpoint historyDroppedMs. */
            historyDroppedMs: number;

            /** Checkpoint incidentsDroppedMs. */
            incidentsDroppedMs: number;

            /** Checkpoint eventsThroughMs. */
            eventsThroughMs: number;

            /** Checkpoint silencesFolder. */
            silencesFolder: string;

            /**
             * Encodes the specified Checkpoint message. Does not implicitly {@link picket.v1.Checkpoint.verify|verify} messages.
             * @param message Checkpoint message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Checkpoint.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Checkpoint message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Checkpoint & picket.v1.Checkpoint.$Shape} Checkpoint
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Checkpoint & picket.v1.Checkpoint.$Shape;
        }

        namespace Checkpoint {

            /** Properties of a Checkpoint. */
            interface $Properties {

                /** Checkpoint throughMs */
                throughMs?: number;

                /** Checkpoint keptSinceMs */
                keptSinceMs?: number;

                /** Checkpoint retentionMs */
                retentionMs?: number;

                /** Checkpoint historyDroppedMs */
                historyDroppedMs?: number;

                /** Checkpoint incidentsDroppedMs */
                incidentsDroppedMs?: number;

                /** Checkpoint eventsThroughMs */
                eventsThroughMs?: number;

                /** Checkpoint silencesFolder */
                silencesFolder?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Checkpoint. */
            type $Shape = picket.v1.Checkpoint.$Properties;
        }

        /**
         * Properties of a Cause.
         * @deprecated Use picket.v1.Cause.$Properties instead.
         */
        interface ICause extends picket.v1.Cause.$Properties {
        }

        /** Represents a Cause. */
        class Cause {

            /**
             * Constructs a new Cause.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Cause.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Cause kind. */
            kind: string;

            /** Cause name. */
            name: string;

            /** Cause namespace. */
            namespace: string;

            /** Cause text. */
            text: string;

            /** Cause key. */
            key: string;

            /**
             * Encodes the specified Cause message. Does not implicitly {@link picket.v1.Cause.verify|verify} messages.
             * @param message Cause message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Cause.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Cause message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Cause & picket.v1.Cause.$Shape} Cause
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Cause & picket.v1.Cause.$Shape;
        }

        namespace Cause {

            /** Properties of a Cause. */
            interface $Properties {

                /** Cause kind */
                kind?: string;

                /** Cause name */
                name?: string;

                /** Cause namespace */
                namespace?: string;

                /** Cause text */
                text?: string;

                /** Cause key */
                key?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Cause. */
            type $Shape = picket.v1.Cause.$Properties;
        }

        /**
         * Properties of a Fact.
         * @deprecated Use picket.v1.Fact.$Properties instead.
         */
        interface IFact extends picket.v1.Fact.$Properties {
        }

        /** Represents a Fact. */
        class Fact {

            /**
             * Constructs a new Fact.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Fact.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Fact kind. */
            kind: string;

            /** Fact pod. */
            pod: string;

            /** Fact node. */
            node: string;

            /** Fact atMs. */
            atMs: number;

            /** Fact text. */
            text: string;

            /**
             * Encodes the specified Fact message. Does not implicitly {@link picket.v1.Fact.verify|verify} messages.
             * @param message Fact message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Fact.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Fact message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Fact & picket.v1.Fact.$Shape} Fact
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Fact & picket.v1.Fact.$Shape;
        }

        namespace Fact {

            /** Properties of a Fact. */
            interface $Properties {

                /** Fact kind */
                kind?: string;

                /** Fact pod */
                pod?: string;

                /** Fact node */
                node?: string;

                /** Fact atMs */
                atMs?: number;

                /** Fact text */
                text?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Fact. */
            type $Shape = picket.v1.Fact.$Properties;
        }

        /**
         * Properties of an IncidentRow.
         * @deprecated Use picket.v1.IncidentRow.$Properties instead.
         */
        interface IIncidentRow extends picket.v1.IncidentRow.$Properties {
        }

        /** Represents an IncidentRow. */
        class IncidentRow {

            /**
             * Constructs a new IncidentRow.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.IncidentRow.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** IncidentRow id. */
            id: string;

            /** IncidentRow cause. */
            cause: picket.v1.Cause;

            /** IncidentRow startMs. */
            startMs: number;

            /** IncidentRow endMs. */
            endMs: number;

            /** IncidentRow targetCount. */
            targetCount: number;

            /** IncidentRow namespaces. */
            namespaces: string[];

            /** IncidentRow targets. */
            targets: picket.v1.IncidentTarget[];

            /** IncidentRow facts. */
            facts: picket.v1.Fact[];

            /** IncidentRow routes. */
            routes: string[];

            /** IncidentRow steps. */
            steps: picket.v1.IncidentStep[];

            /** IncidentRow openedMs. */
            openedMs: number;

            /** IncidentRow isAnnounced. */
            isAnnounced: boolean;

            /** IncidentRow firstKey. */
            firstKey: string;

            /** IncidentRow isAbandoned. */
            isAbandoned: boolean;

            /**
             * Encodes the specified IncidentRow message. Does not implicitly {@link picket.v1.IncidentRow.verify|verify} messages.
             * @param message IncidentRow message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.IncidentRow.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes an IncidentRow message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.IncidentRow & picket.v1.IncidentRow.$Shape} IncidentRow
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.IncidentRow & picket.v1.IncidentRow.$Shape;
        }

        namespace IncidentRow {

            /** Properties of an IncidentRow. */
            interface $Properties {

                /** IncidentRow id */
                id?: string;

                /** IncidentRow cause */
                cause?: picket.v1.Cause.$Properties;

                /** IncidentRow startMs */
                startMs?: number;

                /** IncidentRow endMs */
                endMs?: number;

                /** IncidentRow targetCount */
                targetCount?: number;

                /** IncidentRow namespaces */
                namespaces?: string[];

                /** IncidentRow targets */
                targets?: picket.v1.IncidentTarget.$Properties[];

                /** IncidentRow facts */
                facts?: picket.v1.Fact.$Properties[];

                /** IncidentRow routes */
                routes?: string[];

                /** IncidentRow steps */
                steps?: picket.v1.IncidentStep.$Properties[];

                /** IncidentRow openedMs */
                openedMs?: number;

                /** IncidentRow isAnnounced */
                isAnnounced?: boolean;

                /** IncidentRow firstKey */
                firstKey?: string;

                /** IncidentRow isAbandoned */
                isAbandoned?: boolean;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of an IncidentRow. */
            type $Shape = picket.v1.IncidentRow.$Properties;
        }

        /**
         * Properties of an IncidentTarget.
         * @deprecated Use picket.v1.IncidentTarget.$Properties instead.
         */
        interface IIncidentTarget extends picket.v1.IncidentTarget.$Properties {
        }

        /** Represents an IncidentTarget. */
        class IncidentTarget {

            /**
             * Constructs a new IncidentTarget.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.IncidentTarget.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** IncidentTarget key. */
            key: string;

            /** IncidentTarget namespace. */
            namespace: string;

            /** IncidentTarget probe. */
            probe: string;

            /** IncidentTarget target. */
            target: string;

            /** IncidentTarget location. */
            location: string;

            /** IncidentTarget startMs. */
            startMs: number;

            /** IncidentTarget endMs. */
            endMs: number;

            /** IncidentTarget reason. */
            reason: string;

            /** IncidentTarget detail. */
            detail: string;

            /** IncidentTarget excerpt. */
            excerpt: string;

            /**
             * Encodes the specified IncidentTarget message. Does not implicitly {@link picket.v1.IncidentTarget.verify|verify} messages.
             * @param message IncidentTarget message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.IncidentTarget.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes an IncidentTarget message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.IncidentTarget & picket.v1.IncidentTarget.$Shape} IncidentTarget
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.IncidentTarget & picket.v1.IncidentTarget.$Shape;
        }

        namespace IncidentTarget {

            /** Properties of an IncidentTarget. */
            interface $Properties {

                /** IncidentTarget key */
                key?: string;

                /** IncidentTarget namespace */
                namespace?: string;

                /** IncidentTarget probe */
                probe?: string;

                /** IncidentTarget target */
                target?: string;

                /** IncidentTarget location */
                location?: string;

                /** IncidentTarget startMs */
                startMs?: number;

                /** IncidentTarget endMs */
                endMs?: number;

                /** IncidentTarget reason */
                reason?: string;

                /** IncidentTarget detail */
                detail?: string;

                /** IncidentTarget excerpt */
                excerpt?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of an IncidentTarget. */
            type $Shape = picket.v1.IncidentTarget.$Properties;
        }

        /**
         * Properties of an IncidentStep.
         * @deprecated Use picket.v1.IncidentStep.$Properties instead.
         */
        interface IIncidentStep extends picket.v1.IncidentStep.$Properties {
        }

        /** Represents an IncidentStep. */
        class IncidentStep {

            /**
             * Constructs a new IncidentStep.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.IncidentStep.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** IncidentStep atMs. */
            atMs: number;

            /** IncidentStep kind. */
            kind: string;

            /** IncidentStep text. */
            text: string;

            /**
             * Encodes the specified IncidentStep message. Does not implicitly {@link picket.v1.IncidentStep.verify|verify} messages.
             * @param message IncidentStep message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.IncidentStep.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes an IncidentStep message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.IncidentStep & picket.v1.IncidentStep.$Shape} IncidentStep
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.IncidentStep & picket.v1.IncidentStep.$Shape;
        }

        namespace IncidentStep {

            /** Properties of an IncidentStep. */
            interface $Properties {

                /** IncidentStep atMs */
                atMs?: number;

                /** IncidentStep kind */
                kind?: string;

                /** IncidentStep text */
                text?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of an IncidentStep. */
            type $Shape = picket.v1.IncidentStep.$Properties;
        }

        /**
         * Properties of a NodeEntry.
         * @deprecated Use picket.v1.NodeEntry.$Properties instead.
         */
        interface INodeEntry extends picket.v1.NodeEntry.$Properties {
        }

        /** Represents a NodeEntry. */
        class NodeEntry {

            /**
             * Constructs a new NodeEntry.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.NodeEntry.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** NodeEntry id. */
            id: string;

            /** NodeEntry atMs. */
            atMs: number;

            /** NodeEntry warning. */
            warning: boolean;

            /** NodeEntry reason. */
            reason: string;

            /** NodeEntry message. */
            message: string;

            /** NodeEntry count. */
            count: number;

            /**
             * Encodes the specified NodeEntry message. Does not implicitly {@link picket.v1.NodeEntry.verify|verify} messages.
             * @param message NodeEntry message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.NodeEntry.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a NodeEntry message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.NodeEntry & picket.v1.NodeEntry.$Shape} NodeEntry
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.NodeEntry & picket.v1.NodeEntry.$Shape;
        }

        namespace NodeEntry {

            /** Properties of a NodeEntry. */
            interface $Properties {

                /** NodeEntry id */
                id?: string;

                /** NodeEntry atMs */
                atMs?: number;

                /** NodeEntry warning */
                warning?: boolean;

                /** NodeEntry reason */
                reason?: string;

                /** NodeEntry message */
                message?: string;

                /** NodeEntry count */
                count?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a NodeEntry. */
            type $Shape = picket.v1.NodeEntry.$Properties;
        }

        /**
         * Properties of a NodeState.
         * @deprecated Use picket.v1.NodeState.$Properties instead.
         */
        interface INodeState extends picket.v1.NodeState.$Properties {
        }

        /** Represents a NodeState. */
        class NodeState {

            /**
             * Constructs a new NodeState.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.NodeState.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** NodeState node. */
            node: string;

            /** NodeState atMs. */
            atMs: number;

            /** NodeState digest. */
            digest: number;

            /** NodeState labels. */
            labels: { [k: string]: string };

            /** NodeState trueConditions. */
            trueConditions: string[];

            /** NodeState falseConditions. */
            falseConditions: string[];

            /** NodeState unknownConditions. */
            unknownConditions: string[];

            /** NodeState isLeaving. */
            isLeaving: boolean;

            /** NodeState isGone. */
            isGone: boolean;

            /** NodeState gapSinceMs. */
            gapSinceMs: number;

            /**
             * Encodes the specified NodeState message. Does not implicitly {@link picket.v1.NodeState.verify|verify} messages.
             * @param message NodeState message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.NodeState.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a NodeState message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.NodeState & picket.v1.NodeState.$Shape} NodeState
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.NodeState & picket.v1.NodeState.$Shape;
        }

        namespace NodeState {

            /** Properties of a NodeState. */
            interface $Properties {

                /** NodeState node */
                node?: string;

                /** NodeState atMs */
                atMs?: number;

                /** NodeState digest */
                digest?: number;

                /** NodeState labels */
                labels?: { [k: string]: string };

                /** NodeState trueConditions */
                trueConditions?: string[];

                /** NodeState falseConditions */
                falseConditions?: string[];

                /** NodeState unknownConditions */
                unknownConditions?: string[];

                /** NodeState isLeaving */
                isLeaving?: boolean;

                /** NodeState isGone */
                isGone?: boolean;

                /** NodeState gapSinceMs */
                gapSinceMs?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a NodeState. */
            type $Shape = picket.v1.NodeState.$Properties;
        }

        /**
         * Properties of a UsageSample.
         * @deprecated Use picket.v1.UsageSample.$Properties instead.
         */
        interface IUsageSample extends picket.v1.UsageSample.$Properties {
        }

        /** Represents a UsageSample. */
        class UsageSample {

            /**
             * Constructs a new UsageSample.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.UsageSample.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** UsageSample atMs. */
            atMs: number;

            /** UsageSample nodes. */
            nodes: number[];

            /** UsageSample values. */
            values: number[];

            /**
             * Encodes the specified UsageSample message. Does not implicitly {@link picket.v1.UsageSample.verify|verify} messages.
             * @param message UsageSample message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.UsageSample.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a UsageSample message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.UsageSample & picket.v1.UsageSample.$Shape} UsageSample
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.UsageSample & picket.v1.UsageSample.$Shape;
        }

        namespace UsageSample {

            /** Properties of a UsageSample. */
            interface $Properties {

                /** UsageSample atMs */
                atMs?: number;

                /** UsageSample nodes */
                nodes?: number[];

                /** UsageSample values */
                values?: number[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a UsageSample. */
            type $Shape = picket.v1.UsageSample.$Properties;
        }

        /**
         * Properties of a MaintenanceRow.
         * @deprecated Use picket.v1.MaintenanceRow.$Properties instead.
         */
        interface IMaintenanceRow extends picket.v1.MaintenanceRow.$Properties {
        }

        /** Represents a MaintenanceRow. */
        class MaintenanceRow {

            /**
             * Constructs a new MaintenanceRow.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.MaintenanceRow.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** MaintenanceRow window. */
            window: string;

            /** MaintenanceRow untilMs. */
            untilMs: number;

            /**
             * Encodes the specified MaintenanceRow message. Does not implicitly {@link picket.v1.MaintenanceRow.verify|verify} messages.
             * @param message MaintenanceRow message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.MaintenanceRow.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a MaintenanceRow message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.MaintenanceRow & picket.v1.MaintenanceRow.$Shape} MaintenanceRow
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.MaintenanceRow & picket.v1.MaintenanceRow.$Shape;
        }

        namespace MaintenanceRow {

            /** Properties of a MaintenanceRow. */
            interface $Properties {

                /** MaintenanceRow window */
                window?: string;

                /** MaintenanceRow untilMs */
                untilMs?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a MaintenanceRow. */
            type $Shape = picket.v1.MaintenanceRow.$Properties;
        }

        /**
         * Properties of a RecorderRow.
         * @deprecated Use picket.v1.RecorderRow.$Properties instead.
         */
        interface IRecorderRow extends picket.v1.RecorderRow.$Properties {
        }

        /** Represents a RecorderRow. */
        class RecorderRow {

            /**
             * Constructs a new RecorderRow.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.RecorderRow.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** RecorderRow delivery. */
            delivery: picket.v1.Delivery;

            /** RecorderRow taints. */
            taints: picket.v1.NodeTaints;

            /**
             * Encodes the specified RecorderRow message. Does not implicitly {@link picket.v1.RecorderRow.verify|verify} messages.
             * @param message RecorderRow message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.RecorderRow.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a RecorderRow message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.RecorderRow & picket.v1.RecorderRow.$Shape} RecorderRow
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.RecorderRow & picket.v1.RecorderRow.$Shape;
        }

        namespace RecorderRow {

            /** Properties of a RecorderRow. */
            interface $Properties {

                /** RecorderRow delivery */
                delivery?: picket.v1.Delivery.$Properties;

                /** RecorderRow taints */
                taints?: picket.v1.NodeTaints.$Properties;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a RecorderRow. */
            type $Shape = picket.v1.RecorderRow.$Properties;
        }

        /**
         * Properties of a NodeTaints.
         * @deprecated Use picket.v1.NodeTaints.$Properties instead.
         */
        interface INodeTaints extends picket.v1.NodeTaints.$Properties {
        }

        /** Represents a NodeTaints. */
        class NodeTaints {

            /**
             * Constructs a new NodeTaints.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.NodeTaints.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** NodeTaints node. */
            node: string;

            /** NodeTaints taints. */
            taints: string[];

            /**
             * Encodes the specified NodeTaints message. Does not implicitly {@link picket.v1.NodeTaints.verify|verify} messages.
             * @param message NodeTaints message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.NodeTaints.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a NodeTaints message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.NodeTaints & picket.v1.NodeTaints.$Shape} NodeTaints
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.NodeTaints & picket.v1.NodeTaints.$Shape;
        }

        namespace NodeTaints {

            /** Properties of a NodeTaints. */
            interface $Properties {

                /** NodeTaints node */
                node?: string;

                /** NodeTaints taints */
                taints?: string[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a NodeTaints. */
            type $Shape = picket.v1.NodeTaints.$Properties;
        }

        /**
         * Properties of a Delivery.
         * @deprecated Use picket.v1.Delivery.$Properties instead.
         */
        interface IDelivery extends picket.v1.Delivery.$Properties {
        }

        /** Represents a Delivery. */
        class Delivery {

            /**
             * Constructs a new Delivery.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Delivery.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Delivery receiver. */
            receiver: string;

            /** Delivery firing. */
            firing: picket.v1.Notice;

            /** Delivery isFiringSent. */
            isFiringSent: boolean;

            /** Delivery resolved. */
            resolved: picket.v1.Notice;

            /** Delivery queuedMs. */
            queuedMs: number;

            /** Delivery superseded. */
            superseded: picket.v1.Notice;

            /**
             * Encodes the specified Delivery message. Does not implicitly {@link picket.v1.Delivery.verify|verify} messages.
             * @param message Delivery message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Delivery.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Delivery message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Delivery & picket.v1.Delivery.$Shape} Delivery
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Delivery & picket.v1.Delivery.$Shape;
        }

        namespace Delivery {

            /** Properties of a Delivery. */
            interface $Properties {

                /** Delivery receiver */
                receiver?: string;

                /** Delivery firing */
                firing?: picket.v1.Notice.$Properties;

                /** Delivery isFiringSent */
                isFiringSent?: boolean;

                /** Delivery resolved */
                resolved?: picket.v1.Notice.$Properties;

                /** Delivery queuedMs */
                queuedMs?: number;

                /** Delivery superseded */
                superseded?: picket.v1.Notice.$Properties;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Delivery. */
            type $Shape = picket.v1.Delivery.$Properties;
        }

        /**
         * Properties of a Notice.
         * @deprecated Use picket.v1.Notice.$Properties instead.
         */
        interface INotice extends picket.v1.Notice.$Properties {
        }

        /** Represents a Notice. */
        class Notice {

            /**
             * Constructs a new Notice.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Notice.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Notice key. */
            key: string;

            /** Notice name. */
            name: string;

            /** Notice severity. */
            severity: string;

            /** Notice summary. */
            summary: string;

            /** Notice details. */
            details: string[];

            /** Notice targets. */
            targets: string[];

            /** Notice targetCount. */
            targetCount: number;

            /** Notice link. */
            link: string;

            /** Notice labels. */
            labels: { [k: string]: string };

            /** Notice startMs. */
            startMs: number;

            /** Notice endMs. */
            endMs: number;

            /**
             * Encodes the specified Notice message. Does not implicitly {@link picket.v1.Notice.verify|verify} messages.
             * @param message Notice message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Notice.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Notice message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Notice & picket.v1.Notice.$Shape} Notice
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Notice & picket.v1.Notice.$Shape;
        }

        namespace Notice {

            /** Properties of a Notice. */
            interface $Properties {

                /** Notice key */
                key?: string;

                /** Notice name */
                name?: string;

                /** Notice severity */
                severity?: string;

                /** Notice summary */
                summary?: string;

                /** Notice details */
                details?: string[];

                /** Notice targets */
                targets?: string[];

                /** Notice targetCount */
                targetCount?: number;

                /** Notice link */
                link?: string;

                /** Notice labels */
                labels?: { [k: string]: string };

                /** Notice startMs */
                startMs?: number;

                /** Notice endMs */
                endMs?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Notice. */
            type $Shape = picket.v1.Notice.$Properties;
        }

        /**
         * Properties of a Question.
         * @deprecated Use picket.v1.Question.$Properties instead.
         */
        interface IQuestion extends picket.v1.Question.$Properties {
        }

        /** Represents a Question. */
        class Question {

            /**
             * Constructs a new Question.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Question.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Question causes. */
            causes: picket.v1.CausesQuestion;

            /** Question outlook. */
            outlook: boolean;

            /** Question usage. */
            usage: boolean;

            /** Question nodeStates. */
            nodeStates: picket.v1.NodeStatesQuestion;

            /**
             * Encodes the specified Question message. Does not implicitly {@link picket.v1.Question.verify|verify} messages.
             * @param message Question message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Question.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Question message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Question & picket.v1.Question.$Shape} Question
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Question & picket.v1.Question.$Shape;
        }

        namespace Question {

            /** Properties of a Question. */
            interface $Properties {

                /** Question causes */
                causes?: picket.v1.CausesQuestion.$Properties;

                /** Question outlook */
                outlook?: boolean;

                /** Question usage */
                usage?: boolean;

                /** Question nodeStates */
                nodeStates?: picket.v1.NodeStatesQuestion.$Properties;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Question. */
            type $Shape = picket.v1.Question.$Properties;
        }

        /**
         * Properties of a NodeStatesQuestion.
         * @deprecated Use picket.v1.NodeStatesQuestion.$Properties instead.
         */
        interface INodeStatesQuestion extends picket.v1.NodeStatesQuestion.$Properties {
        }

        /** Represents a NodeStatesQuestion. */
        class NodeStatesQuestion {

            /**
             * Constructs a new NodeStatesQuestion.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.NodeStatesQuestion.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** NodeStatesQuestion known. */
            known: number[];

            /**
             * Encodes the specified NodeStatesQuestion message. Does not implicitly {@link picket.v1.NodeStatesQuestion.verify|verify} messages.
             * @param message NodeStatesQuestion message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.NodeStatesQuestion.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a NodeStatesQuestion message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.NodeStatesQuestion & picket.v1.NodeStatesQuestion.$Shape} NodeStatesQuestion
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.NodeStatesQuestion & picket.v1.NodeStatesQuestion.$Shape;
        }

        namespace NodeStatesQuestion {

            /** Properties of a NodeStatesQuestion. */
            interface $Properties {

                /** NodeStatesQuestion known */
                known?: number[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a NodeStatesQuestion. */
            type $Shape = picket.v1.NodeStatesQuestion.$Properties;
        }

        /**
         * Properties of a NodeStatesAnswer.
         * @deprecated Use picket.v1.NodeStatesAnswer.$Properties instead.
         */
        interface INodeStatesAnswer extends picket.v1.NodeStatesAnswer.$Properties {
        }

        /** Represents a NodeStatesAnswer. */
        class NodeStatesAnswer {

            /**
             * Constructs a new NodeStatesAnswer.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.NodeStatesAnswer.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** NodeStatesAnswer states. */
            states: picket.v1.NodeState[];

            /** NodeStatesAnswer hasMore. */
            hasMore: boolean;

            /** NodeStatesAnswer outdated. */
            outdated: number[];

            /**
             * Encodes the specified NodeStatesAnswer message. Does not implicitly {@link picket.v1.NodeStatesAnswer.verify|verify} messages.
             * @param message NodeStatesAnswer message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.NodeStatesAnswer.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a NodeStatesAnswer message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.NodeStatesAnswer & picket.v1.NodeStatesAnswer.$Shape} NodeStatesAnswer
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.NodeStatesAnswer & picket.v1.NodeStatesAnswer.$Shape;
        }

        namespace NodeStatesAnswer {

            /** Properties of a NodeStatesAnswer. */
            interface $Properties {

                /** NodeStatesAnswer states */
                states?: picket.v1.NodeState.$Properties[];

                /** NodeStatesAnswer hasMore */
                hasMore?: boolean;

                /** NodeStatesAnswer outdated */
                outdated?: number[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a NodeStatesAnswer. */
            type $Shape = picket.v1.NodeStatesAnswer.$Properties;
        }

        /**
         * Properties of a CausesQuestion.
         * @deprecated Use picket.v1.CausesQuestion.$Properties instead.
         */
        interface ICausesQuestion extends picket.v1.CausesQuestion.$Properties {
        }

        /** Represents a CausesQuestion. */
        class CausesQuestion {

            /**
             * Constructs a new CausesQuestion.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.CausesQuestion.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** CausesQuestion checks. */
            checks: string[];

            /** CausesQuestion sinceMs. */
            sinceMs: number[];

            /**
             * Encodes the specified CausesQuestion message. Does not implicitly {@link picket.v1.CausesQuestion.verify|verify} messages.
             * @param message CausesQuestion message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.CausesQuestion.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a CausesQuestion message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.CausesQuestion & picket.v1.CausesQuestion.$Shape} CausesQuestion
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.CausesQuestion & picket.v1.CausesQuestion.$Shape;
        }

        namespace CausesQuestion {

            /** Properties of a CausesQuestion. */
            interface $Properties {

                /** CausesQuestion checks */
                checks?: string[];

                /** CausesQuestion sinceMs */
                sinceMs?: number[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a CausesQuestion. */
            type $Shape = picket.v1.CausesQuestion.$Properties;
        }

        /**
         * Properties of an Answer.
         * @deprecated Use picket.v1.Answer.$Properties instead.
         */
        interface IAnswer extends picket.v1.Answer.$Properties {
        }

        /** Represents an Answer. */
        class Answer {

            /**
             * Constructs a new Answer.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Answer.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Answer error. */
            error: string;

            /** Answer diagnoses. */
            diagnoses: picket.v1.Diagnosis[];

            /** Answer outlook. */
            outlook: picket.v1.Outlook;

            /** Answer usage. */
            usage: picket.v1.UsageSample;

            /** Answer nodeStates. */
            nodeStates: picket.v1.NodeStatesAnswer;

            /**
             * Encodes the specified Answer message. Does not implicitly {@link picket.v1.Answer.verify|verify} messages.
             * @param message Answer message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Answer.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes an Answer message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Answer & picket.v1.Answer.$Shape} Answer
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Answer & picket.v1.Answer.$Shape;
        }

        namespace Answer {

            /** Properties of an Answer. */
            interface $Properties {

                /** Answer error */
                error?: string;

                /** Answer diagnoses */
                diagnoses?: picket.v1.Diagnosis.$Properties[];

                /** Answer outlook */
                outlook?: picket.v1.Outlook.$Properties;

                /** Answer usage */
                usage?: picket.v1.UsageSample.$Properties;

                /** Answer nodeStates */
                nodeStates?: picket.v1.NodeStatesAnswer.$Properties;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of an Answer. */
            type $Shape = picket.v1.Answer.$Properties;
        }

        /**
         * Properties of a Diagnosis.
         * @deprecated Use picket.v1.Diagnosis.$Properties instead.
         */
        interface IDiagnosis extends picket.v1.Diagnosis.$Properties {
        }

        /** Represents a Diagnosis. */
        class Diagnosis {

            /**
             * Constructs a new Diagnosis.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Diagnosis.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Diagnosis check. */
            check: string;

            /** Diagnosis cause. */
            cause: picket.v1.Cause;

            /** Diagnosis facts. */
            facts: picket.v1.Fact[];

            /** Diagnosis route. */
            route: string;

            /**
             * Encodes the specified Diagnosis message. Does not implicitly {@link picket.v1.Diagnosis.verify|verify} messages.
             * @param message Diagnosis message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Diagnosis.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Diagnosis message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Diagnosis & picket.v1.Diagnosis.$Shape} Diagnosis
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Diagnosis & picket.v1.Diagnosis.$Shape;
        }

        namespace Diagnosis {

            /** Properties of a Diagnosis. */
            interface $Properties {

                /** Diagnosis check */
                check?: string;

                /** Diagnosis cause */
                cause?: picket.v1.Cause.$Properties;

                /** Diagnosis facts */
                facts?: picket.v1.Fact.$Properties[];

                /** Diagnosis route */
                route?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Diagnosis. */
            type $Shape = picket.v1.Diagnosis.$Properties;
        }

        /**
         * Properties of an Outlook.
         * @deprecated Use picket.v1.Outlook.$Properties instead.
         */
        interface IOutlook extends picket.v1.Outlook.$Properties {
        }

        /** Represents an Outlook. */
        class Outlook {

            /**
             * Constructs a new Outlook.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Outlook.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Outlook sickNodes. */
            sickNodes: picket.v1.Diagnosis[];

            /** Outlook silentNodes. */
            silentNodes: string[];

            /** Outlook blindSpots. */
            blindSpots: string[];

            /**
             * Encodes the specified Outlook message. Does not implicitly {@link picket.v1.Outlook.verify|verify} messages.
             * @param message Outlook message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Outlook.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes an Outlook message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Outlook & picket.v1.Outlook.$Shape} Outlook
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Outlook & picket.v1.Outlook.$Shape;
        }

        namespace Outlook {

            /** Properties of an Outlook. */
            interface $Properties {

                /** Outlook sickNodes */
                sickNodes?: picket.v1.Diagnosis.$Properties[];

                /** Outlook silentNodes */
                silentNodes?: string[];

                /** Outlook blindSpots */
                blindSpots?: string[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of an Outlook. */
            type $Shape = picket.v1.Outlook.$Properties;
        }

        /**
         * Properties of a SampleRequest.
         * @deprecated Use picket.v1.SampleRequest.$Properties instead.
         */
        interface ISampleRequest extends picket.v1.SampleRequest.$Properties {
        }

        /** Represents a SampleRequest. */
        class SampleRequest {

            /**
             * Constructs a new SampleRequest.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.SampleRequest.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** SampleRequest receiver. */
            receiver: string;

            /**
             * Encodes the specified SampleRequest message. Does not implicitly {@link picket.v1.SampleRequest.verify|verify} messages.
             * @param message SampleRequest message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.SampleRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a SampleRequest message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.SampleRequest & picket.v1.SampleRequest.$Shape} SampleRequest
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.SampleRequest & picket.v1.SampleRequest.$Shape;
        }

        namespace SampleRequest {

            /** Properties of a SampleRequest. */
            interface $Properties {

                /** SampleRequest receiver */
                receiver?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a SampleRequest. */
            type $Shape = picket.v1.SampleRequest.$Properties;
        }

        /**
         * Properties of a SampleReply.
         * @deprecated Use picket.v1.SampleReply.$Properties instead.
         */
        interface ISampleReply extends picket.v1.SampleReply.$Properties {
        }

        /** Represents a SampleReply. */
        class SampleReply {

            /**
             * Constructs a new SampleReply.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.SampleReply.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** SampleReply receiver. */
            receiver: string;

            /** SampleReply error. */
            error: string;

            /**
             * Encodes the specified SampleReply message. Does not implicitly {@link picket.v1.SampleReply.verify|verify} messages.
             * @param message SampleReply message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.SampleReply.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a SampleReply message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.SampleReply & picket.v1.SampleReply.$Shape} SampleReply
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.SampleReply & picket.v1.SampleReply.$Shape;
        }

        namespace SampleReply {

            /** Properties of a SampleReply. */
            interface $Properties {

                /** SampleReply receiver */
                receiver?: string;

                /** SampleReply error */
                error?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a SampleReply. */
            type $Shape = picket.v1.SampleReply.$Properties;
        }
    }
}
