/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "../runtime.ts";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["picket_problems"] || ($protobuf.roots["picket_problems"] = {});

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

        v1.ProblemEvent = (function() {

            /**
             * Properties of a ProblemEvent.
             * @typedef {Object} picket.v1.ProblemEvent.$Properties
             * @property {string} [bootId] ProblemEvent bootId
             * @property {string} [run] ProblemEvent run
             * @property {number} [sequence] ProblemEvent sequence
             * @property {number} [timeMs] ProblemEvent timeMs
             * @property {string} [source] ProblemEvent source
             * @property {boolean} [warning] ProblemEvent warning
             * @property {string} [reason] ProblemEvent reason
             * @property {string} [message] ProblemEvent message
             * @property {number} [count] ProblemEvent count
             * @property {string} [condition] ProblemEvent condition
             * @property {string} [namespace] ProblemEvent namespace
             * @property {string} [pod] ProblemEvent pod
             * @property {string} [podUid] ProblemEvent podUid
             * @property {string} [container] ProblemEvent container
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a ProblemEvent.
             * @memberof picket.v1
             * @interface IProblemEvent
             * @augments picket.v1.ProblemEvent.$Properties
             * @deprecated Use picket.v1.ProblemEvent.$Properties instead.
             */

            /**
             * Shape of a ProblemEvent.
             * @typedef {picket.v1.ProblemEvent.$Properties} picket.v1.ProblemEvent.$Shape
             */

            /**
             * Constructs a new ProblemEvent.
             * @memberof picket.v1
             * @classdesc Represents a ProblemEvent.
             * @constructor
             * @param {picket.v1.ProblemEvent.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const ProblemEvent = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * ProblemEvent bootId.
             * @member {string} bootId
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.bootId = "";

            /**
             * ProblemEvent run.
             * @member {string} run
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.run = "";

            /**
             * ProblemEvent sequence.
             * @member {number} sequence
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.sequence = 0;

            /**
             * ProblemEvent timeMs.
             * @member {number} timeMs
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.timeMs = 0;

            /**
             * ProblemEvent source.
             * @member {string} source
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.source = "";

            /**
             * ProblemEvent warning.
             * @member {boolean} warning
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.warning = false;

            /**
             * ProblemEvent reason.
             * @member {string} reason
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.reason = "";

            /**
             * ProblemEvent message.
             * @member {string} message
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.message = "";

            /**
             * ProblemEvent count.
             * @member {number} count
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.count = 0;

            /**
             * ProblemEvent condition.
             * @member {string} condition
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.condition = "";

            /**
             * ProblemEvent namespace.
             * @member {string} namespace
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.namespace = "";

            /**
             * ProblemEvent pod.
             * @member {string} pod
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.pod = "";

            /**
             * ProblemEvent podUid.
             * @member {string} podUid
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.podUid = "";

            /**
             * ProblemEvent container.
             * @member {string} container
             * @memberof picket.v1.ProblemEvent
             * @instance
             */
            ProblemEvent.prototype.container = "";

            /**
             * Encodes the specified ProblemEvent message. Does not implicitly {@link picket.v1.ProblemEvent.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.ProblemEvent
             * @static
             * @param {picket.v1.ProblemEvent.$Properties} message ProblemEvent message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            ProblemEvent.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.bootId != null && $Object.hasOwnProperty.call(message, "bootId") && message.bootId !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.bootId);
                if (message.run != null && $Object.hasOwnProperty.call(message, "run") && message.run !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.run);
                if (message.sequence != null && $Object.hasOwnProperty.call(message, "sequence") && !$Object.is(message.sequence, 0))
                    writer.uint32(/* id 3, wireType 1 =*/25).double(message.sequence);
                if (message.timeMs != null && $Object.hasOwnProperty.call(message, "timeMs") && !$Object.is(message.timeMs, 0))
                    writer.uint32(/* id 4, wireType 1 =*/33).double(message.timeMs);
                if (message.source != null && $Object.hasOwnProperty.call(message, "source") && message.source !== "")
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.source);
                if (message.warning != null && $Object.hasOwnProperty.call(message, "warning") && message.warning !== false)
                    writer.uint32(/* id 6, wireType 0 =*/48).bool(message.warning);
                if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
                    writer.uint32(/* id 7, wireType 2 =*/58).string(message.reason);
                if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message !== "")
                    writer.uint32(/* id 8, wireType 2 =*/66).string(message.message);
                if (message.count != null && $Object.hasOwnProperty.call(message, "count") && message.count !== 0)
                    writer.uint32(/* id 9, wireType 0 =*/72).uint32(message.count);
                if (message.condition != null && $Object.hasOwnProperty.call(message, "condition") && message.condition !== "")
                    writer.uint32(/* id 10, wireType 2 =*/82).string(message.condition);
                if (message.namespace != null && $Object.hasOwnProperty.call(message, "namespace") && message.namespace !== "")
                    writer.uint32(/* id 11, wireType 2 =*/90).string(message.namespace);
                if (message.pod != null && $Object.hasOwnProperty.call(message, "pod") && message.pod !== "")
                    writer.uint32(/* id 12, wireType 2 =*/98).string(message.pod);
                if (message.podUid != null && $Object.hasOwnProperty.call(message, "podUid") && message.podUid !== "")
                    writer.uint32(/* id 13, wireType 2 =*/106).string(message.podUid);
                if (message.container != null && $Object.hasOwnProperty.call(message, "container") && message.container !== "")
                    writer.uint32(/* id 14, wireType 2 =*/114).string(message.container);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a ProblemEvent message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.ProblemEvent
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.ProblemEvent & picket.v1.ProblemEvent.$Shape} ProblemEvent
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            ProblemEvent.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.ProblemEvent();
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
                            if ((value = reader.stringVerify()).length)
                                message.bootId = value;
                            else
                                delete message.bootId;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.run = value;
                            else
                                delete message.run;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.sequence = value;
                            else
                                delete message.sequence;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.timeMs = value;
                            else
                                delete message.timeMs;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.source = value;
                            else
                                delete message.source;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.warning = value;
                            else
                                delete message.warning;
                            continue;
                        }
                    case 7: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.reason = value;
                            else
                                delete message.reason;
                            continue;
                        }
                    case 8: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.message = value;
                            else
                                delete message.message;
                            continue;
                        }
                    case 9: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.count = value;
                            else
                                delete message.count;
                            continue;
                        }
                    case 10: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.condition = value;
                            else
                                delete message.condition;
                            continue;
                        }
                    case 11: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.namespace = value;
                            else
                                delete message.namespace;
                            continue;
                        }
                    case 12: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.pod = value;
                            else
                                delete message.pod;
                            continue;
                        }
                    case 13: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.podUid = value;
                            else
                                delete message.podUid;
                            continue;
                        }
                    case 14: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.container = value;
                            else
                                delete message.container;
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

            return ProblemEvent;
        })();

        v1.ProblemEventBatch = (function() {

            /**
             * Properties of a ProblemEventBatch.
             * @typedef {Object} picket.v1.ProblemEventBatch.$Properties
             * @property {string} [node] ProblemEventBatch node
             * @property {Array.<picket.v1.ProblemEvent.$Properties>} [events] ProblemEventBatch events
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a ProblemEventBatch.
             * @memberof picket.v1
             * @interface IProblemEventBatch
             * @augments picket.v1.ProblemEventBatch.$Properties
             * @deprecated Use picket.v1.ProblemEventBatch.$Properties instead.
             */

            /**
             * Shape of a ProblemEventBatch.
             * @typedef {picket.v1.ProblemEventBatch.$Properties} picket.v1.ProblemEventBatch.$Shape
             */

            /**
             * Constructs a new ProblemEventBatch.
             * @memberof picket.v1
             * @classdesc Represents a ProblemEventBatch.
             * @constructor
             * @param {picket.v1.ProblemEventBatch.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const ProblemEventBatch = function (properties) {
                this.events = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * ProblemEventBatch node.
             * @member {string} node
             * @memberof picket.v1.ProblemEventBatch
             * @instance
             */
            ProblemEventBatch.prototype.node = "";

            /**
             * ProblemEventBatch events.
             * @member {Array.<picket.v1.ProblemEvent>} events
             * @memberof picket.v1.ProblemEventBatch
             * @instance
             */
            ProblemEventBatch.prototype.events = $util.emptyArray;

            /**
             * Encodes the specified ProblemEventBatch message. Does not implicitly {@link picket.v1.ProblemEventBatch.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.ProblemEventBatch
             * @static
             * @param {picket.v1.ProblemEventBatch.$Properties} message ProblemEventBatch message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            ProblemEventBatch.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.node != null && $Object.hasOwnProperty.call(message, "node") && message.node !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.node);
                if (message.events != null && message.events.length)
                    for (let i = 0; i < message.events.length; ++i)
                        $root.picket.v1.ProblemEvent.encode(message.events[i], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a ProblemEventBatch message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.ProblemEventBatch
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.ProblemEventBatch & picket.v1.ProblemEventBatch.$Shape} ProblemEventBatch
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            ProblemEventBatch.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.ProblemEventBatch();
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
                            if ((value = reader.stringVerify()).length)
                                message.node = value;
                            else
                                delete message.node;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if (!(message.events && message.events.length))
                                message.events = [];
                            message.events.push($root.picket.v1.ProblemEvent.decode(reader, reader.size(), $undefined, _depth + 1));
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

            return ProblemEventBatch;
        })();

        /**
         * ConditionStatus enum.
         * @name picket.v1.ConditionStatus
         * @enum {number}
         * @property {number} CONDITION_UNKNOWN=0 CONDITION_UNKNOWN value
         * @property {number} CONDITION_TRUE=1 CONDITION_TRUE value
         * @property {number} CONDITION_FALSE=2 CONDITION_FALSE value
         */
        v1.ConditionStatus = (function() {
            const valuesById = $Object.create(null), values = $Object.create(valuesById);
            values[valuesById[0] = "CONDITION_UNKNOWN"] = 0;
            values[valuesById[1] = "CONDITION_TRUE"] = 1;
            values[valuesById[2] = "CONDITION_FALSE"] = 2;
            return values;
        })();

        v1.NodeCondition = (function() {

            /**
             * Properties of a NodeCondition.
             * @typedef {Object} picket.v1.NodeCondition.$Properties
             * @property {string} [type] NodeCondition type
             * @property {picket.v1.ConditionStatus} [status] NodeCondition status
             * @property {string} [reason] NodeCondition reason
             * @property {string} [message] NodeCondition message
             * @property {number} [transitionMs] NodeCondition transitionMs
             * @property {string} [source] NodeCondition source
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a NodeCondition.
             * @memberof picket.v1
             * @interface INodeCondition
             * @augments picket.v1.NodeCondition.$Properties
             * @deprecated Use picket.v1.NodeCondition.$Properties instead.
             */

            /**
             * Shape of a NodeCondition.
             * @typedef {picket.v1.NodeCondition.$Properties} picket.v1.NodeCondition.$Shape
             */

            /**
             * Constructs a new NodeCondition.
             * @memberof picket.v1
             * @classdesc Represents a NodeCondition.
             * @constructor
             * @param {picket.v1.NodeCondition.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const NodeCondition = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * NodeCondition type.
             * @member {string} type
             * @memberof picket.v1.NodeCondition
             * @instance
             */
            NodeCondition.prototype.type = "";

            /**
             * NodeCondition status.
             * @member {picket.v1.ConditionStatus} status
             * @memberof picket.v1.NodeCondition
             * @instance
             */
            NodeCondition.prototype.status = 0;

            /**
             * NodeCondition reason.
             * @member {string} reason
             * @memberof picket.v1.NodeCondition
             * @instance
             */
            NodeCondition.prototype.reason = "";

            /**
             * NodeCondition message.
             * @member {string} message
             * @memberof picket.v1.NodeCondition
             * @instance
             */
            NodeCondition.prototype.message = "";

            /**
             * NodeCondition transitionMs.
             * @member {number} transitionMs
             * @memberof picket.v1.NodeCondition
             * @instance
             */
            NodeCondition.prototype.transitionMs = 0;

            /**
             * NodeCondition source.
             * @member {string} source
             * @memberof picket.v1.NodeCondition
             * @instance
             */
            NodeCondition.prototype.source = "";

            /**
             * Encodes the specified NodeCondition message. Does not implicitly {@link picket.v1.NodeCondition.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.NodeCondition
             * @static
             * @param {picket.v1.NodeCondition.$Properties} message NodeCondition message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            NodeCondition.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.type);
                if (message.status != null && $Object.hasOwnProperty.call(message, "status") && message.status !== 0)
                    writer.uint32(/* id 2, wireType 0 =*/16).int32(message.status);
                if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.reason);
                if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.message);
                if (message.transitionMs != null && $Object.hasOwnProperty.call(message, "transitionMs") && !$Object.is(message.transitionMs, 0))
                    writer.uint32(/* id 5, wireType 1 =*/41).double(message.transitionMs);
                if (message.source != null && $Object.hasOwnProperty.call(message, "source") && message.source !== "")
                    writer.uint32(/* id 6, wireType 2 =*/50).string(message.source);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a NodeCondition message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.NodeCondition
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.NodeCondition & picket.v1.NodeCondition.$Shape} NodeCondition
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            NodeCondition.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.NodeCondition();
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
                            if ((value = reader.stringVerify()).length)
                                message.type = value;
                            else
                                delete message.type;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.int32())
                                message.status = value;
                            else
                                delete message.status;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.reason = value;
                            else
                                delete message.reason;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.message = value;
                            else
                                delete message.message;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.transitionMs = value;
                            else
                                delete message.transitionMs;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.source = value;
                            else
                                delete message.source;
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

            return NodeCondition;
        })();

        v1.ProblemCounter = (function() {

            /**
             * Properties of a ProblemCounter.
             * @typedef {Object} picket.v1.ProblemCounter.$Properties
             * @property {string} [reason] ProblemCounter reason
             * @property {number} [value] ProblemCounter value
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a ProblemCounter.
             * @memberof picket.v1
             * @interface IProblemCounter
             * @augments picket.v1.ProblemCounter.$Properties
             * @deprecated Use picket.v1.ProblemCounter.$Properties instead.
             */

            /**
             * Shape of a ProblemCounter.
             * @typedef {picket.v1.ProblemCounter.$Properties} picket.v1.ProblemCounter.$Shape
             */

            /**
             * Constructs a new ProblemCounter.
             * @memberof picket.v1
             * @classdesc Represents a ProblemCounter.
             * @constructor
             * @param {picket.v1.ProblemCounter.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const ProblemCounter = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * ProblemCounter reason.
             * @member {string} reason
             * @memberof picket.v1.ProblemCounter
             * @instance
             */
            ProblemCounter.prototype.reason = "";

            /**
             * ProblemCounter value.
             * @member {number} value
             * @memberof picket.v1.ProblemCounter
             * @instance
             */
            ProblemCounter.prototype.value = 0;

            /**
             * Encodes the specified ProblemCounter message. Does not implicitly {@link picket.v1.ProblemCounter.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.ProblemCounter
             * @static
             * @param {picket.v1.ProblemCounter.$Properties} message ProblemCounter message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            ProblemCounter.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.reason);
                if (message.value != null && $Object.hasOwnProperty.call(message, "value") && !$Object.is(message.value, 0))
                    writer.uint32(/* id 2, wireType 1 =*/17).double(message.value);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a ProblemCounter message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.ProblemCounter
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.ProblemCounter & picket.v1.ProblemCounter.$Shape} ProblemCounter
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            ProblemCounter.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.ProblemCounter();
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
                            if ((value = reader.stringVerify()).length)
                                message.reason = value;
                            else
                                delete message.reason;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.value = value;
                            else
                                delete message.value;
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

            return ProblemCounter;
        })();

        v1.ProblemGauge = (function() {

            /**
             * Properties of a ProblemGauge.
             * @typedef {Object} picket.v1.ProblemGauge.$Properties
             * @property {string} [type] ProblemGauge type
             * @property {string} [reason] ProblemGauge reason
             * @property {number} [value] ProblemGauge value
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a ProblemGauge.
             * @memberof picket.v1
             * @interface IProblemGauge
             * @augments picket.v1.ProblemGauge.$Properties
             * @deprecated Use picket.v1.ProblemGauge.$Properties instead.
             */

            /**
             * Shape of a ProblemGauge.
             * @typedef {picket.v1.ProblemGauge.$Properties} picket.v1.ProblemGauge.$Shape
             */

            /**
             * Constructs a new ProblemGauge.
             * @memberof picket.v1
             * @classdesc Represents a ProblemGauge.
             * @constructor
             * @param {picket.v1.ProblemGauge.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const ProblemGauge = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * ProblemGauge type.
             * @member {string} type
             * @memberof picket.v1.ProblemGauge
             * @instance
             */
            ProblemGauge.prototype.type = "";

            /**
             * ProblemGauge reason.
             * @member {string} reason
             * @memberof picket.v1.ProblemGauge
             * @instance
             */
            ProblemGauge.prototype.reason = "";

            /**
             * ProblemGauge value.
             * @member {number} value
             * @memberof picket.v1.ProblemGauge
             * @instance
             */
            ProblemGauge.prototype.value = 0;

            /**
             * Encodes the specified ProblemGauge message. Does not implicitly {@link picket.v1.ProblemGauge.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.ProblemGauge
             * @static
             * @param {picket.v1.ProblemGauge.$Properties} message ProblemGauge message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            ProblemGauge.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.type);
                if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.reason);
                if (message.value != null && $Object.hasOwnProperty.call(message, "value") && !$Object.is(message.value, 0))
                    writer.uint32(/* id 3, wireType 1 =*/25).double(message.value);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a ProblemGauge message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.ProblemGauge
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.ProblemGauge & picket.v1.ProblemGauge.$Shape} ProblemGauge
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            ProblemGauge.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.ProblemGauge();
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
                            if ((value = reader.stringVerify()).length)
                                message.type = value;
                            else
                                delete message.type;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.reason = value;
                            else
                                delete message.reason;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.value = value;
                            else
                                delete message.value;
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

            return ProblemGauge;
        })();

        v1.ProblemSnapshot = (function() {

            /**
             * Properties of a ProblemSnapshot.
             * @typedef {Object} picket.v1.ProblemSnapshot.$Properties
             * @property {string} [node] ProblemSnapshot node
             * @property {string} [bootId] ProblemSnapshot bootId
             * @property {Array.<picket.v1.NodeCondition.$Properties>} [conditions] ProblemSnapshot conditions
             * @property {Array.<picket.v1.ProblemCounter.$Properties>} [counters] ProblemSnapshot counters
             * @property {Array.<picket.v1.ProblemGauge.$Properties>} [gauges] ProblemSnapshot gauges
             * @property {picket.v1.MeshMembership.$Properties} [mesh] ProblemSnapshot mesh
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a ProblemSnapshot.
             * @memberof picket.v1
             * @interface IProblemSnapshot
             * @augments picket.v1.ProblemSnapshot.$Properties
             * @deprecated Use picket.v1.ProblemSnapshot.$Properties instead.
             */

            /**
             * Shape of a ProblemSnapshot.
             * @typedef {picket.v1.ProblemSnapshot.$Properties} picket.v1.ProblemSnapshot.$Shape
             */

            /**
             * Constructs a new ProblemSnapshot.
             * @memberof picket.v1
             * @classdesc Represents a ProblemSnapshot.
             * @constructor
             * @param {picket.v1.ProblemSnapshot.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const ProblemSnapshot = function (properties) {
                this.conditions = [];
                this.counters = [];
                this.gauges = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * ProblemSnapshot node.
             * @member {string} node
             * @memberof picket.v1.ProblemSnapshot
             * @instance
             */
            ProblemSnapshot.prototype.node = "";

            /**
             * ProblemSnapshot bootId.
             * @member {string} bootId
             * @memberof picket.v1.ProblemSnapshot
             * @instance
             */
            ProblemSnapshot.prototype.bootId = "";

            /**
             * ProblemSnapshot conditions.
             * @member {Array.<picket.v1.NodeCondition>} conditions
             * @memberof picket.v1.ProblemSnapshot
             * @instance
             */
            ProblemSnapshot.prototype.conditions = $util.emptyArray;

            /**
             * ProblemSnapshot counters.
             * @member {Array.<picket.v1.ProblemCounter>} counters
             * @memberof picket.v1.ProblemSnapshot
             * @instance
             */
            ProblemSnapshot.prototype.counters = $util.emptyArray;

            /**
             * ProblemSnapshot gauges.
             * @member {Array.<picket.v1.ProblemGauge>} gauges
             * @memberof picket.v1.ProblemSnapshot
             * @instance
             */
            ProblemSnapshot.prototype.gauges = $util.emptyArray;

            /**
             * ProblemSnapshot mesh.
             * @member {picket.v1.MeshMembership} mesh
             * @memberof picket.v1.ProblemSnapshot
             * @instance
             */
            ProblemSnapshot.prototype.mesh = null;

            /**
             * Encodes the specified ProblemSnapshot message. Does not implicitly {@link picket.v1.ProblemSnapshot.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.ProblemSnapshot
             * @static
             * @param {picket.v1.ProblemSnapshot.$Properties} message ProblemSnapshot message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            ProblemSnapshot.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.node != null && $Object.hasOwnProperty.call(message, "node") && message.node !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.node);
                if (message.bootId != null && $Object.hasOwnProperty.call(message, "bootId") && message.bootId !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.bootId);
                if (message.conditions != null && message.conditions.length)
                    for (let i = 0; i < message.conditions.length; ++i)
                        $root.picket.v1.NodeCondition.encode(message.conditions[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                if (message.counters != null && message.counters.length)
                    for (let i = 0; i < message.counters.length; ++i)
                        $root.picket.v1.ProblemCounter.encode(message.counters[i], writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                if (message.gauges != null && message.gauges.length)
                    for (let i = 0; i < message.gauges.length; ++i)
                        $root.picket.v1.ProblemGauge.encode(message.gauges[i], writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                if (message.mesh != null && $Object.hasOwnProperty.call(message, "mesh"))
                    $root.picket.v1.MeshMembership.encode(message.mesh, writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a ProblemSnapshot message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.ProblemSnapshot
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.ProblemSnapshot & picket.v1.ProblemSnapshot.$Shape} ProblemSnapshot
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            ProblemSnapshot.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.ProblemSnapshot();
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
                            if ((value = reader.stringVerify()).length)
                                message.node = value;
                            else
                                delete message.node;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.bootId = value;
                            else
                                delete message.bootId;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if (!(message.conditions && message.conditions.length))
                                message.conditions = [];
                            message.conditions.push($root.picket.v1.NodeCondition.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if (!(message.counters && message.counters.length))
                                message.counters = [];
                            message.counters.push($root.picket.v1.ProblemCounter.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if (!(message.gauges && message.gauges.length))
                                message.gauges = [];
                            message.gauges.push($root.picket.v1.ProblemGauge.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            message.mesh = $root.picket.v1.MeshMembership.decode(reader, reader.size(), $undefined, _depth + 1, message.mesh);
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

            return ProblemSnapshot;
        })();

        v1.MeshMembership = (function() {

            /**
             * Properties of a MeshMembership.
             * @typedef {Object} picket.v1.MeshMembership.$Properties
             * @property {string} [address] MeshMembership address
             * @property {number} [port] MeshMembership port
             * @property {string} [zone] MeshMembership zone
             * @property {boolean} [hasLeft] MeshMembership hasLeft
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a MeshMembership.
             * @memberof picket.v1
             * @interface IMeshMembership
             * @augments picket.v1.MeshMembership.$Properties
             * @deprecated Use picket.v1.MeshMembership.$Properties instead.
             */

            /**
             * Shape of a MeshMembership.
             * @typedef {picket.v1.MeshMembership.$Properties} picket.v1.MeshMembership.$Shape
             */

            /**
             * Constructs a new MeshMembership.
             * @memberof picket.v1
             * @classdesc Represents a MeshMembership.
             * @constructor
             * @param {picket.v1.MeshMembership.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const MeshMembership = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * MeshMembership address.
             * @member {string} address
             * @memberof picket.v1.MeshMembership
             * @instance
             */
            MeshMembership.prototype.address = "";

            /**
             * MeshMembership port.
             * @member {number} port
             * @memberof picket.v1.MeshMembership
             * @instance
             */
            MeshMembership.prototype.port = 0;

            /**
             * MeshMembership zone.
             * @member {string} zone
             * @memberof picket.v1.MeshMembership
             * @instance
             */
            MeshMembership.prototype.zone = "";

            /**
             * MeshMembership hasLeft.
             * @member {boolean} hasLeft
             * @memberof picket.v1.MeshMembership
             * @instance
             */
            MeshMembership.prototype.hasLeft = false;

            /**
             * Encodes the specified MeshMembership message. Does not implicitly {@link picket.v1.MeshMembership.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.MeshMembership
             * @static
             * @param {picket.v1.MeshMembership.$Properties} message MeshMembership message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            MeshMembership.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.address != null && $Object.hasOwnProperty.call(message, "address") && message.address !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.address);
                if (message.port != null && $Object.hasOwnProperty.call(message, "port") && message.port !== 0)
                    writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.port);
                if (message.zone != null && $Object.hasOwnProperty.call(message, "zone") && message.zone !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.zone);
                if (message.hasLeft != null && $Object.hasOwnProperty.call(message, "hasLeft") && message.hasLeft !== false)
                    writer.uint32(/* id 4, wireType 0 =*/32).bool(message.hasLeft);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a MeshMembership message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.MeshMembership
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.MeshMembership & picket.v1.MeshMembership.$Shape} MeshMembership
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            MeshMembership.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.MeshMembership();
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
                            if ((value = reader.stringVerify()).length)
                                message.address = value;
                            else
                                delete message.address;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.port = value;
                            else
                                delete message.port;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.zone = value;
                            else
                                delete message.zone;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.hasLeft = value;
                            else
                                delete message.hasLeft;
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

            return MeshMembership;
        })();

        return v1;
    })();

    return picket;
})();

export {
  $root as default
};
