/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "../runtime.ts";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["picket_federation"] || ($protobuf.roots["picket_federation"] = {});

export const picket = $root.picket = (() => {

    /**
     * Namespace picket.
     * @exports picket
     * @namespace
     */
    const picket = {};

    picket.v1 = (function() {

        /**
         * Namespace v1.
         * @memberof picket
         * @namespace
         */
        const v1 = {};

        v1.Membership = (function() {

            /**
             * Properties of a Membership.
             * @typedef {Object} picket.v1.Membership.$Properties
             * @property {Array.<string>} [edges] Membership edges
             * @property {boolean} [acceptsHubChecks] Membership acceptsHubChecks
             * @property {string} [cluster] Membership cluster
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Membership.
             * @memberof picket.v1
             * @interface IMembership
             * @augments picket.v1.Membership.$Properties
             * @deprecated Use picket.v1.Membership.$Properties instead.
             */

            /**
             * Shape of a Membership.
             * @typedef {picket.v1.Membership.$Properties} picket.v1.Membership.$Shape
             */

            /**
             * Constructs a new Membership.
             * @memberof picket.v1
             * @classdesc Represents a Membership.
             * @constructor
             * @param {picket.v1.Membership.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Membership = function (properties) {
                this.edges = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Membership edges.
             * @member {Array.<string>} edges
             * @memberof picket.v1.Membership
             * @instance
             */
            Membership.prototype.edges = $util.emptyArray;

            /**
             * Membership acceptsHubChecks.
             * @member {boolean} acceptsHubChecks
             * @memberof picket.v1.Membership
             * @instance
             */
            Membership.prototype.acceptsHubChecks = false;

            /**
             * Membership cluster.
             * @member {string} cluster
             * @memberof picket.v1.Membership
             * @instance
             */
            Membership.prototype.cluster = "";

            /**
             * Encodes the specified Membership message. Does not implicitly {@link picket.v1.Membership.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Membership
             * @static
             * @param {picket.v1.Membership.$Properties} message Membership message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Membership.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.edges != null && message.edges.length)
                    for (let i = 0; i < message.edges.length; ++i)
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.edges[i]);
                if (message.acceptsHubChecks != null && $Object.hasOwnProperty.call(message, "acceptsHubChecks") && message.acceptsHubChecks !== false)
                    writer.uint32(/* id 2, wireType 0 =*/16).bool(message.acceptsHubChecks);
                if (message.cluster != null && $Object.hasOwnProperty.call(message, "cluster") && message.cluster !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.cluster);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Membership message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Membership
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Membership & picket.v1.Membership.$Shape} Membership
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Membership.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Membership();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if (!(message.edges && message.edges.length))
                                message.edges = [];
                            message.edges.push(reader.stringVerify());
                            continue;
                        }
                    case 2: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.acceptsHubChecks = value;
                            else
                                delete message.acceptsHubChecks;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.cluster = value;
                            else
                                delete message.cluster;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Membership;
        })();

        return v1;
    })();

    return picket;
})();

export {
  $root as default
};
