import * as $protobuf from "../runtime.ts";
import Long = require("long");

/** Namespace picket. */
export namespace picket {

    /** Namespace v1. */
    namespace v1 {

        /**
         * Properties of a TroubleReport.
         * @deprecated Use picket.v1.TroubleReport.$Properties instead.
         */
        interface ITroubleReport extends picket.v1.TroubleReport.$Properties {
        }

        /** Represents a TroubleReport. */
        class TroubleReport {

            /**
             * Constructs a new TroubleReport.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.TroubleReport.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** TroubleReport troubles. */
            troubles: picket.v1.Trouble[];

            /**
             * Encodes the specified TroubleReport message. Does not implicitly {@link picket.v1.TroubleReport.verify|verify} messages.
             * @param message TroubleReport message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.TroubleReport.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a TroubleReport message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.TroubleReport & picket.v1.TroubleReport.$Shape} TroubleReport
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.TroubleReport & picket.v1.TroubleReport.$Shape;
        }

        namespace TroubleReport {

            /** Properties of a TroubleReport. */
            interface $Properties {

                /** TroubleReport troubles */
                troubles?: picket.v1.Trouble.$Properties[];

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a TroubleReport. */
            type $Shape = picket.v1.TroubleReport.$Properties;
        }

        /**
         * Properties of a Trouble.
         * @deprecated Use picket.v1.Trouble.$Properties instead.
         */
        interface ITrouble extends picket.v1.Trouble.$Properties {
        }

        /** Represents a Trouble. */
        class Trouble {

            /**
             * Constructs a new Trouble.
             * @param [properties] Properties to set
             */
            constructor(properties?: picket.v1.Trouble.$Properties);

            /** Unknown fields preserved while decoding when enabled */
            $unknowns?: Uint8Array[];

            /** Trouble name. */
            name: string;

            /** Trouble reason. */
            reason: string;

            /** Trouble detail. */
            detail: string;

            /**
             * Encodes the specified Trouble message. Does not implicitly {@link picket.v1.Trouble.verify|verify} messages.
             * @param message Trouble message or plain object to encode
             * @param [writer] Writer to encode to
             * @returns Writer
             */
            static encode(message: picket.v1.Trouble.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;

            /**
             * Decodes a Trouble message from the specified reader or buffer.
             * @param reader Reader or buffer to decode from
             * @param [length] Message length if known beforehand
             * @returns {picket.v1.Trouble & picket.v1.Trouble.$Shape} Trouble
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): picket.v1.Trouble & picket.v1.Trouble.$Shape;
        }

        namespace Trouble {

            /** Properties of a Trouble. */
            interface $Properties {

                /** Trouble name */
                name?: string;

                /** Trouble reason */
                reason?: string;

                /** Trouble detail */
                detail?: string;

                /** Unknown fields preserved while decoding when enabled */
                $unknowns?: Uint8Array[];
            }

            /** Shape of a Trouble. */
            type $Shape = picket.v1.Trouble.$Properties;
        }
    }
}
