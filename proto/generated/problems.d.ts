import * as $protobuf from "../runtime.ts";
import Long = require("long");

/** Namespace picket. */
export namespace picket {

    /** Namespace v1. */
    namespace v1 {

        /**
         * Properties of a ProblemEvent.
         * @deprecated Use picket.v1.ProblemEvent.$Properties instead.
         */
        interface IProblemEvent extends picket.v1.ProblemEvent.$Properties {
        }

        /** Represents a ProblemEvent. */
        class ProblemEvent {

            /**
             * Constructs a new ProblemEvent.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.ProblemEvent.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** ProblemEvent bootId. */
            bootId: string;

            /** ProblemEvent run. */
            run: string;

            /** ProblemEvent sequence. */
            sequence: number;

            /** ProblemEvent timeMs. */
            timeMs: number;

            /** ProblemEvent source. */
            source: string;

            /** ProblemEvent warning. */
            warning: boolean;

            /** ProblemEvent reason. */
            reason: string;

            /** ProblemEvent message. */
            message: string;

            /** ProblemEvent count. */
            count: number;

            /** ProblemEvent condition. */
            condition: string;

            /** ProblemEvent namespace. */
            namespace: string;

            /** ProblemEvent pod. */
            pod: string;

            /** ProblemEvent podUid. */
            podUid: string;

            /** ProblemEvent container. */
            container: string;

            /**
             * Encodes the specified ProblemEvent message. Does not implicitly {@link picket.v1.ProblemEvent.verify|verify} messages.
             * @param message ProblemEvent message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.ProblemEvent.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a ProblemEvent message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.ProblemEvent & picket.v1.ProblemEvent.$Shape} ProblemEvent
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.ProblemEvent & picket.v1.ProblemEvent.$Shape;
        }

        namespace ProblemEvent {

            /** Properties of a ProblemEvent. */
            interface $Properties {

                /** ProblemEvent bootId */
                bootId?: string;

                /** ProblemEvent run */
                run?: string;

                /** ProblemEvent sequence */
                sequence?: number;

                /** ProblemEvent timeMs */
                timeMs?: number;

                /** ProblemEvent source */
                source?: string;

                /** ProblemEvent warning */
                warning?: boolean;

                /** ProblemEvent reason */
                reason?: string;

                /** ProblemEvent message */
                message?: string;

                /** ProblemEvent count */
                count?: number;

                /** ProblemEvent condition */
                condition?: string;

                /** ProblemEvent namespace */
                namespace?: string;

                /** ProblemEvent pod */
                pod?: string;

                /** ProblemEvent podUid */
                podUid?: string;

                /** ProblemEvent container */
                container?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a ProblemEvent. */
            type $Shape = picket.v1.ProblemEvent.$Properties;
        }

        /**
         * Properties of a ProblemEventBatch.
         * @deprecated Use picket.v1.ProblemEventBatch.$Properties instead.
         */
        interface IProblemEventBatch extends picket.v1.ProblemEventBatch.$Properties {
        }

        /** Represents a ProblemEventBatch. */
        class ProblemEventBatch {

            /**
             * Constructs a new ProblemEventBatch.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.ProblemEventBatch.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** ProblemEventBatch node. */
            node: string;

            /** ProblemEventBatch events. */
            events: picket.v1.ProblemEvent[];

            /**
             * Encodes the specified ProblemEventBatch message. Does not implicitly {@link picket.v1.ProblemEventBatch.verify|verify} messages.
             * @param message ProblemEventBatch message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.ProblemEventBatch.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a ProblemEventBatch message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.ProblemEventBatch & picket.v1.ProblemEventBatch.$Shape} ProblemEventBatch
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.ProblemEventBatch & picket.v1.ProblemEventBatch.$Shape;
        }

        namespace ProblemEventBatch {

            /** Properties of a ProblemEventBatch. */
            interface $Properties {

                /** ProblemEventBatch node */
                node?: string;

                /** ProblemEventBatch events */
                events?: picket.v1.ProblemEvent.$Properties[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a ProblemEventBatch. */
            type $Shape = picket.v1.ProblemEventBatch.$Properties;
        }

        /** ConditionStatus enum. */
        enum ConditionStatus {

            /** CONDITION_UNKNOWN value */
            CONDITION_UNKNOWN = 0,

            /** CONDITION_TRUE value */
            CONDITION_TRUE = 1,

            /** CONDITION_FALSE value */
            CONDITION_FALSE = 2
        }

        /**
         * Properties of a NodeCondition.
         * @deprecated Use picket.v1.NodeCondition.$Properties instead.
         */
        interface INodeCondition extends picket.v1.NodeCondition.$Properties {
        }

        /** Represents a NodeCondition. */
        class NodeCondition {

            /**
             * Constructs a new NodeCondition.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.NodeCondition.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** NodeCondition type. */
            type: string;

            /** NodeCondition status. */
            status: picket.v1.ConditionStatus;

            /** NodeCondition reason. */
            reason: string;

            /** NodeCondition message. */
            message: string;

            /** NodeCondition transitionMs. */
            transitionMs: number;

            /** NodeCondition source. */
            source: string;

            /**
             * Encodes the specified NodeCondition message. Does not implicitly {@link picket.v1.NodeCondition.verify|verify} messages.
             * @param message NodeCondition message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.NodeCondition.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a NodeCondition message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.NodeCondition & picket.v1.NodeCondition.$Shape} NodeCondition
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.NodeCondition & picket.v1.NodeCondition.$Shape;
        }

        namespace NodeCondition {

            /** Properties of a NodeCondition. */
            interface $Properties {

                /** NodeCondition type */
                type?: string;

                /** NodeCondition status */
                status?: picket.v1.ConditionStatus;

                /** NodeCondition reason */
                reason?: string;

                /** NodeCondition message */
                message?: string;

                /** NodeCondition transitionMs */
                transitionMs?: number;

                /** NodeCondition source */
                source?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a NodeCondition. */
            type $Shape = picket.v1.NodeCondition.$Properties;
        }

        /**
         * Properties of a ProblemCounter.
         * @deprecated Use picket.v1.ProblemCounter.$Properties instead.
         */
        interface IProblemCounter extends picket.v1.ProblemCounter.$Properties {
        }

        /** Represents a ProblemCounter. */
        class ProblemCounter {

            /**
             * Constructs a new ProblemCounter.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.ProblemCounter.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** ProblemCounter reason. */
            reason: string;

            /** ProblemCounter value. */
            value: number;

            /**
             * Encodes the specified ProblemCounter message. Does not implicitly {@link picket.v1.ProblemCounter.verify|verify} messages.
             * @param message ProblemCounter message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.ProblemCounter.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a ProblemCounter message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.ProblemCounter & picket.v1.ProblemCounter.$Shape} ProblemCounter
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.ProblemCounter & picket.v1.ProblemCounter.$Shape;
        }

        namespace ProblemCounter {

            /** Properties of a ProblemCounter. */
            interface $Properties {

                /** ProblemCounter reason */
                reason?: string;

                /** ProblemCounter value */
                value?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a ProblemCounter. */
            type $Shape = picket.v1.ProblemCounter.$Properties;
        }

        /**
         * Properties of a ProblemGauge.
         * @deprecated Use picket.v1.ProblemGauge.$Properties instead.
         */
        interface IProblemGauge extends picket.v1.ProblemGauge.$Properties {
        }

        /** Represents a ProblemGauge. */
        class ProblemGauge {

            /**
             * Constructs a new ProblemGauge.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.ProblemGauge.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** ProblemGauge type. */
            type: string;

            /** ProblemGauge reason. */
            reason: string;

            /** ProblemGauge value. */
            value: number;

            /**
             * Encodes the specified ProblemGauge message. Does not implicitly {@link picket.v1.ProblemGauge.verify|verify} messages.
             * @param message ProblemGauge message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.ProblemGauge.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a ProblemGauge message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.ProblemGauge & picket.v1.ProblemGauge.$Shape} ProblemGauge
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.ProblemGauge & picket.v1.ProblemGauge.$Shape;
        }

        namespace ProblemGauge {

            /** Properties of a ProblemGauge. */
            interface $Properties {

                /** ProblemGauge type */
                type?: string;

                /** ProblemGauge reason */
                reason?: string;

                /** ProblemGauge value */
                value?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a ProblemGauge. */
            type $Shape = picket.v1.ProblemGauge.$Properties;
        }

        /**
         * Properties of a ProblemSnapshot.
         * @deprecated Use picket.v1.ProblemSnapshot.$Properties instead.
         */
        interface IProblemSnapshot extends picket.v1.ProblemSnapshot.$Properties {
        }

        /** Represents a ProblemSnapshot. */
        class ProblemSnapshot {

            /**
             * Constructs a new ProblemSnapshot.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.ProblemSnapshot.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** ProblemSnapshot node. */
            node: string;

            /** ProblemSnapshot bootId. */
            bootId: string;

            /** ProblemSnapshot conditions. */
            conditions: picket.v1.NodeCondition[];

            /** ProblemSnapshot counters. */
            counters: picket.v1.ProblemCounter[];

            /** ProblemSnapshot gauges. */
            gauges: picket.v1.ProblemGauge[];

            /** ProblemSnapshot mesh. */
            mesh: picket.v1.MeshMembership;

            /**
             * Encodes the specified ProblemSnapshot message. Does not implicitly {@link picket.v1.ProblemSnapshot.verify|verify} messages.
             * @param message ProblemSnapshot message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.ProblemSnapshot.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a ProblemSnapshot message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.ProblemSnapshot & picket.v1.ProblemSnapshot.$Shape} ProblemSnapshot
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.ProblemSnapshot & picket.v1.ProblemSnapshot.$Shape;
        }

        namespace ProblemSnapshot {

            /** Properties of a ProblemSnapshot. */
            interface $Properties {

                /** ProblemSnapshot node */
                node?: string;

                /** ProblemSnapshot bootId */
                bootId?: string;

                /** ProblemSnapshot conditions */
                conditions?: picket.v1.NodeCondition.$Properties[];

                /** ProblemSnapshot counters */
                counters?: picket.v1.ProblemCounter.$Properties[];

                /** ProblemSnapshot gauges */
                gauges?: picket.v1.ProblemGauge.$Properties[];

                /** ProblemSnapshot mesh */
                mesh?: picket.v1.MeshMembership.$Properties;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a ProblemSnapshot. */
            type $Shape = picket.v1.ProblemSnapshot.$Properties;
        }

        /**
         * Properties of a MeshMembership.
         * @deprecated Use picket.v1.MeshMembership.$Properties instead.
         */
        interface IMeshMembership extends picket.v1.MeshMembership.$Properties {
        }

        /** Represents a MeshMembership. */
        class MeshMembership {

            /**
             * Constructs a new MeshMembership.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.MeshMembership.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** MeshMembership address. */
            address: string;

            /** MeshMembership port. */
            port: number;

            /** MeshMembership zone. */
            zone: string;

            /** MeshMembership hasLeft. */
            hasLeft: boolean;

            /**
             * Encodes the specified MeshMembership message. Does not implicitly {@link picket.v1.MeshMembership.verify|verify} messages.
             * @param message MeshMembership message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.MeshMembership.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a MeshMembership message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.MeshMembership & picket.v1.MeshMembership.$Shape} MeshMembership
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.MeshMembership & picket.v1.MeshMembership.$Shape;
        }

        namespace MeshMembership {

            /** Properties of a MeshMembership. */
            interface $Properties {

                /** MeshMembership address */
                address?: string;

                /** MeshMembership port */
                port?: number;

                /** MeshMembership zone */
                zone?: string;

                /** MeshMembership hasLeft */
                hasLeft?: boolean;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a MeshMembership. */
            type $Shape = picket.v1.MeshMembership.$Properties;
        }
    }
}
