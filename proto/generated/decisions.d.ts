import * as $protobuf from "../runtime.ts";
import Long = require("long");

/** Namespace picket. */
export namespace picket {

    /** Namespace v1. */
    namespace v1 {

        /**
         * Properties of a DecisionRow.
         * @deprecated Use picket.v1.DecisionRow.$Properties instead.
         */
        interface IDecisionRow extends picket.v1.DecisionRow.$Properties {
        }

        /** Represents a DecisionRow. */
        class DecisionRow {

            /**
             * Constructs a new DecisionRow.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.DecisionRow.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** DecisionRow controller. */
            controller: picket.v1.ControllerStatus;

            /** DecisionRow node. */
            node: picket.v1.NodeDecisions;

            /**
             * Encodes the specified DecisionRow message. Does not implicitly {@link picket.v1.DecisionRow.verify|verify} messages.
             * @param message DecisionRow message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.DecisionRow.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a DecisionRow message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.DecisionRow & picket.v1.DecisionRow.$Shape} DecisionRow
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.DecisionRow & picket.v1.DecisionRow.$Shape;
        }

        namespace DecisionRow {

            /** Properties of a DecisionRow. */
            interface $Properties {

                /** DecisionRow controller */
                controller?: picket.v1.ControllerStatus.$Properties;

                /** DecisionRow node */
                node?: picket.v1.NodeDecisions.$Properties;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a DecisionRow. */
            type $Shape = picket.v1.DecisionRow.$Properties;
        }

        /**
         * Properties of a ControllerStatus.
         * @deprecated Use picket.v1.ControllerStatus.$Properties instead.
         */
        interface IControllerStatus extends picket.v1.ControllerStatus.$Properties {
        }

        /** Represents a ControllerStatus. */
        class ControllerStatus {

            /**
             * Constructs a new ControllerStatus.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.ControllerStatus.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** ControllerStatus writtenAtMs. */
            writtenAtMs: number;

            /** ControllerStatus mode. */
            mode: string;

            /** ControllerStatus maxTaintedNodes. */
            maxTaintedNodes: number;

            /** ControllerStatus taintedNodes. */
            taintedNodes: number;

            /** ControllerStatus error. */
            error: string;

            /** ControllerStatus conditionTypes. */
            conditionTypes: string[];

            /** ControllerStatus drains. */
            drains: picket.v1.DrainStatus;

            /**
             * Encodes the specified ControllerStatus message. Does not implicitly {@link picket.v1.ControllerStatus.verify|verify} messages.
             * @param message ControllerStatus message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.ControllerStatus.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a ControllerStatus message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.ControllerStatus & picket.v1.ControllerStatus.$Shape} ControllerStatus
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.ControllerStatus & picket.v1.ControllerStatus.$Shape;
        }

        namespace ControllerStatus {

            /** Properties of a ControllerStatus. */
            interface $Properties {

                /** ControllerStatus writtenAtMs */
                writtenAtMs?: number;

                /** ControllerStatus mode */
                mode?: string;

                /** ControllerStatus maxTaintedNodes */
                maxTaintedNodes?: number;

                /** ControllerStatus taintedNodes */
                taintedNodes?: number;

                /** ControllerStatus error */
                error?: string;

                /** ControllerStatus conditionTypes */
                conditionTypes?: string[];

                /** ControllerStatus drains */
                drains?: picket.v1.DrainStatus.$Properties;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a ControllerStatus. */
            type $Shape = picket.v1.ControllerStatus.$Properties;
        }

        /**
         * Properties of a DrainStatus.
         * @deprecated Use picket.v1.DrainStatus.$Properties instead.
         */
        interface IDrainStatus extends picket.v1.DrainStatus.$Properties {
        }

        /** Represents a DrainStatus. */
        class DrainStatus {

            /**
             * Constructs a new DrainStatus.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.DrainStatus.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** DrainStatus cordonedNodes. */
            cordonedNodes: number;

            /** DrainStatus breaker. */
            breaker: string;

            /** DrainStatus error. */
            error: string;

            /**
             * Encodes the specified DrainStatus message. Does not implicitly {@link picket.v1.DrainStatus.verify|verify} messages.
             * @param message DrainStatus message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.DrainStatus.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a DrainStatus message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.DrainStatus & picket.v1.DrainStatus.$Shape} DrainStatus
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.DrainStatus & picket.v1.DrainStatus.$Shape;
        }

        namespace DrainStatus {

            /** Properties of a DrainStatus. */
            interface $Properties {

                /** DrainStatus cordonedNodes */
                cordonedNodes?: number;

                /** DrainStatus breaker */
                breaker?: string;

                /** DrainStatus error */
                error?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a DrainStatus. */
            type $Shape = picket.v1.DrainStatus.$Properties;
        }

        /**
         * Properties of a NodeDecisions.
         * @deprecated Use picket.v1.NodeDecisions.$Properties instead.
         */
        interface INodeDecisions extends picket.v1.NodeDecisions.$Properties {
        }

        /** Represents a NodeDecisions. */
        class NodeDecisions {

            /**
             * Constructs a new NodeDecisions.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.NodeDecisions.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** NodeDecisions node. */
            node: string;

            /** NodeDecisions taints. */
            taints: picket.v1.TaintDecision[];

            /** NodeDecisions foreignConditions. */
            foreignConditions: string[];

            /** NodeDecisions drain. */
            drain: picket.v1.DrainDecision;

            /**
             * Encodes the specified NodeDecisions message. Does not implicitly {@link picket.v1.NodeDecisions.verify|verify} messages.
             * @param message NodeDecisions message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.NodeDecisions.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a NodeDecisions message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.NodeDecisions & picket.v1.NodeDecisions.$Shape} NodeDecisions
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.NodeDecisions & picket.v1.NodeDecisions.$Shape;
        }

        namespace NodeDecisions {

            /** Properties of a NodeDecisions. */
            interface $Properties {

                /** NodeDecisions node */
                node?: string;

                /** NodeDecisions taints */
                taints?: picket.v1.TaintDecision.$Properties[];

                /** NodeDecisions foreignConditions */
                foreignConditions?: string[];

                /** NodeDecisions drain */
                drain?: picket.v1.DrainDecision.$Properties;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a NodeDecisions. */
            type $Shape = picket.v1.NodeDecisions.$Properties;
        }

        /**
         * Properties of a DrainDecision.
         * @deprecated Use picket.v1.DrainDecision.$Properties instead.
         */
        interface IDrainDecision extends picket.v1.DrainDecision.$Properties {
        }

        /** Represents a DrainDecision. */
        class DrainDecision {

            /**
             * Constructs a new DrainDecision.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.DrainDecision.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** DrainDecision state. */
            state: string;

            /** DrainDecision detail. */
            detail: string;

            /** DrainDecision cordoned. */
            cordoned: boolean;

            /** DrainDecision conditionType. */
            conditionType: string;

            /** DrainDecision conditionStatus. */
            conditionStatus: string;

            /** DrainDecision conditionSinceMs. */
            conditionSinceMs: number;

            /**
             * Encodes the specified DrainDecision message. Does not implicitly {@link picket.v1.DrainDecision.verify|verify} messages.
             * @param message DrainDecision message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.DrainDecision.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a DrainDecision message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.DrainDecision & picket.v1.DrainDecision.$Shape} DrainDecision
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.DrainDecision & picket.v1.DrainDecision.$Shape;
        }

        namespace DrainDecision {

            /** Properties of a DrainDecision. */
            interface $Properties {

                /** DrainDecision state */
                state?: string;

                /** DrainDecision detail */
                detail?: string;

                /** DrainDecision cordoned */
                cordoned?: boolean;

                /** DrainDecision conditionType */
                conditionType?: string;

                /** DrainDecision conditionStatus */
                conditionStatus?: string;

                /** DrainDecision conditionSinceMs */
                conditionSinceMs?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a DrainDecision. */
            type $Shape = picket.v1.DrainDecision.$Properties;
        }

        /**
         * Properties of a TaintDecision.
         * @deprecated Use picket.v1.TaintDecision.$Properties instead.
         */
        interface ITaintDecision extends picket.v1.TaintDecision.$Properties {
        }

        /** Represents a TaintDecision. */
        class TaintDecision {

            /**
             * Constructs a new TaintDecision.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.TaintDecision.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** TaintDecision key. */
            key: string;

            /** TaintDecision effect. */
            effect: string;

            /** TaintDecision present. */
            present: boolean;

            /** TaintDecision state. */
            state: string;

            /** TaintDecision detail. */
            detail: string;

            /** TaintDecision conditionType. */
            conditionType: string;

            /** TaintDecision conditionStatus. */
            conditionStatus: string;

            /** TaintDecision conditionReason. */
            conditionReason: string;

            /** TaintDecision conditionMessage. */
            conditionMessage: string;

            /** TaintDecision conditionSinceMs. */
            conditionSinceMs: number;

            /**
             * Encodes the specified TaintDecision message. Does not implicitly {@link picket.v1.TaintDecision.verify|verify} messages.
             * @param message TaintDecision message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.TaintDecision.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a TaintDecision message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.TaintDecision & picket.v1.TaintDecision.$Shape} TaintDecision
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.TaintDecision & picket.v1.TaintDecision.$Shape;
        }

        namespace TaintDecision {

            /** Properties of a TaintDecision. */
            interface $Properties {

                /** TaintDecision key */
                key?: string;

                /** TaintDecision effect */
                effect?: string;

                /** TaintDecision present */
                present?: boolean;

                /** TaintDecision state */
                state?: string;

                /** TaintDecision detail */
                detail?: string;

                /** TaintDecision conditionType */
                conditionType?: string;

                /** TaintDecision conditionStatus */
                conditionStatus?: string;

                /** TaintDecision conditionReason */
                conditionReason?: string;

                /** TaintDecision conditionMessage */
                conditionMessage?: string;

                /** TaintDecision conditionSinceMs */
                conditionSinceMs?: number;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a TaintDecision. */
            type $Shape = picket.v1.TaintDecision.$Properties;
        }
    }
}
