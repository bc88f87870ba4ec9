/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "../runtime.ts";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["picket_history"] || ($protobuf.roots["picket_history"] = {});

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

        v1.TargetRow = (function() {

            /**
             * Properties of a TargetRow.
             * @typedef {Object} picket.v1.TargetRow.$Properties
             * @property {string} [namespace] TargetRow namespace
             * @property {string} [probe] TargetRow probe
             * @property {string} [target] TargetRow target
             * @property {string} [location] TargetRow location
             * @property {Uint8Array} [timeline] TargetRow timeline
             * @property {Uint8Array} [log] TargetRow log
             * @property {number} [lastRunMs] TargetRow lastRunMs
             * @property {number} [failedRuns] TargetRow failedRuns
             * @property {picket.v1.Change.$Properties} [outcome] TargetRow outcome
             * @property {number} [sinceMs] TargetRow sinceMs
             * @property {number} [recoveredMs] TargetRow recoveredMs
             * @property {number} [failedIntervalMs] TargetRow failedIntervalMs
             * @property {number} [expiryMs] TargetRow expiryMs
             * @property {picket.v1.Episode.$Properties} [episode] TargetRow episode
             * @property {picket.v1.MaintenanceRow.$Properties} [maintenance] TargetRow maintenance
             * @property {number} [removedMs] TargetRow removedMs
             * @property {number} [writtenMs] TargetRow writtenMs
             * @property {number} [renewedMs] TargetRow renewedMs
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a TargetRow.
             * @memberof picket.v1
             * @interface ITargetRow
             * @augments picket.v1.TargetRow.$Properties
             * @deprecated Use picket.v1.TargetRow.$Properties instead.
             */

            /**
             * Shape of a TargetRow.
             * @typedef {picket.v1.TargetRow.$Properties} picket.v1.TargetRow.$Shape
             */

            /**
             * Constructs a new TargetRow.
             * @memberof picket.v1
             * @classdesc Represents a TargetRow.
             * @constructor
             * @param {picket.v1.TargetRow.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const TargetRow = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * TargetRow namespace.
             * @member {string} namespace
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.namespace = "";

            /**
             * TargetRow probe.
             * @member {string} probe
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.probe = "";

            /**
             * TargetRow target.
             * @member {string} target
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.target = "";

            /**
             * TargetRow location.
             * @member {string} location
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.location = "";

            /**
             * TargetRow timeline.
             * @member {Uint8Array} timeline
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.timeline = $util.newBuffer([]);

            /**
             * TargetRow log.
             * @member {Uint8Array} log
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.log = $util.newBuffer([]);

            /**
             * TargetRow lastRunMs.
             * @member {number} lastRunMs
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.lastRunMs = 0;

            /**
             * TargetRow failedRuns.
             * @member {number} failedRuns
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.failedRuns = 0;

            /**
             * TargetRow outcome.
             * @member {picket.v1.Change} outcome
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.outcome = null;

            /**
             * TargetRow sinceMs.
             * @member {number} sinceMs
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.sinceMs = 0;

            /**
             * TargetRow recoveredMs.
             * @member {number} recoveredMs
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.recoveredMs = 0;

            /**
             * TargetRow failedIntervalMs.
             * @member {number} failedIntervalMs
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.failedIntervalMs = 0;

            /**
             * TargetRow expiryMs.
             * @member {number} expiryMs
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.expiryMs = 0;

            /**
             * TargetRow episode.
             * @member {picket.v1.Episode} episode
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.episode = null;

            /**
             * TargetRow maintenance.
             * @member {picket.v1.MaintenanceRow} maintenance
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.maintenance = null;

            /**
             * TargetRow removedMs.
             * @member {number} removedMs
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.removedMs = 0;

            /**
             * TargetRow writtenMs.
             * @member {number} writtenMs
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.writtenMs = 0;

            /**
             * TargetRow renewedMs.
             * @member {number} renewedMs
             * @memberof picket.v1.TargetRow
             * @instance
             */
            TargetRow.prototype.renewedMs = 0;

            /**
             * Encodes the specified TargetRow message. Does not implicitly {@link picket.v1.TargetRow.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.TargetRow
             * @static
             * @param {picket.v1.TargetRow.$Properties} message TargetRow message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            TargetRow.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.namespace != null && $Object.hasOwnProperty.call(message, "namespace") && message.namespace !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.namespace);
                if (message.probe != null && $Object.hasOwnProperty.call(message, "probe") && message.probe !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.probe);
                if (message.target != null && $Object.hasOwnProperty.call(message, "target") && message.target !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.target);
                if (message.location != null && $Object.hasOwnProperty.call(message, "location") && message.location !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.location);
                if (message.timeline != null && $Object.hasOwnProperty.call(message, "timeline") && message.timeline.length)
                    writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.timeline);
                if (message.log != null && $Object.hasOwnProperty.call(message, "log") && message.log.length)
                    writer.uint32(/* id 6, wireType 2 =*/50).bytes(message.log);
                if (message.lastRunMs != null && $Object.hasOwnProperty.call(message, "lastRunMs") && !$Object.is(message.lastRunMs, 0))
                    writer.uint32(/* id 7, wireType 1 =*/57).double(message.lastRunMs);
                if (message.failedRuns != null && $Object.hasOwnProperty.call(message, "failedRuns") && message.failedRuns !== 0)
                    writer.uint32(/* id 8, wireType 0 =*/64).uint32(message.failedRuns);
                if (message.outcome != null && $Object.hasOwnProperty.call(message, "outcome"))
                    $root.picket.v1.Change.encode(message.outcome, writer.uint32(/* id 9, wireType 2 =*/74).fork(), _depth + 1).ldelim();
                if (message.sinceMs != null && $Object.hasOwnProperty.call(message, "sinceMs") && !$Object.is(message.sinceMs, 0))
                    writer.uint32(/* id 10, wireType 1 =*/81).double(message.sinceMs);
                if (message.recoveredMs != null && $Object.hasOwnProperty.call(message, "recoveredMs") && !$Object.is(message.recoveredMs, 0))
                    writer.uint32(/* id 11, wireType 1 =*/89).double(message.recoveredMs);
                if (message.failedIntervalMs != null && $Object.hasOwnProperty.call(message, "failedIntervalMs") && message.failedIntervalMs !== 0)
                    writer.uint32(/* id 12, wireType 0 =*/96).uint32(message.failedIntervalMs);
                if (message.expiryMs != null && $Object.hasOwnProperty.call(message, "expiryMs") && !$Object.is(message.expiryMs, 0))
                    writer.uint32(/* id 13, wireType 1 =*/105).double(message.expiryMs);
                if (message.episode != null && $Object.hasOwnProperty.call(message, "episode"))
                    $root.picket.v1.Episode.encode(message.episode, writer.uint32(/* id 14, wireType 2 =*/114).fork(), _depth + 1).ldelim();
                if (message.maintenance != null && $Object.hasOwnProperty.call(message, "maintenance"))
                    $root.picket.v1.MaintenanceRow.encode(message.maintenance, writer.uint32(/* id 15, wireType 2 =*/122).fork(), _depth + 1).ldelim();
                if (message.removedMs != null && $Object.hasOwnProperty.call(message, "removedMs") && !$Object.is(message.removedMs, 0))
                    writer.uint32(/* id 16, wireType 1 =*/129).double(message.removedMs);
                if (message.writtenMs != null && $Object.hasOwnProperty.call(message, "writtenMs") && !$Object.is(message.writtenMs, 0))
                    writer.uint32(/* id 17, wireType 1 =*/137).double(message.writtenMs);
                if (message.renewedMs != null && $Object.hasOwnProperty.call(message, "renewedMs") && !$Object.is(message.renewedMs, 0))
                    writer.uint32(/* id 18, wireType 1 =*/145).double(message.renewedMs);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a TargetRow message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.TargetRow
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.TargetRow & picket.v1.TargetRow.$Shape} TargetRow
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            TargetRow.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.TargetRow();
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
                                message.namespace = value;
                            else
                                delete message.namespace;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.probe = value;
                            else
                                delete message.probe;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.target = value;
                            else
                                delete message.target;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.location = value;
                            else
                                delete message.location;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.bytes()).length)
                                message.timeline = value;
                            else
                                delete message.timeline;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.bytes()).length)
                                message.log = value;
                            else
                                delete message.log;
                            continue;
                        }
                    case 7: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.lastRunMs = value;
                            else
                                delete message.lastRunMs;
                            continue;
                        }
                    case 8: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.failedRuns = value;
                            else
                                delete message.failedRuns;
                            continue;
                        }
                    case 9: {
                            if (wireType !== 2)
                                break;
                            message.outcome = $root.picket.v1.Change.decode(reader, reader.size(), $undefined, _depth + 1, message.outcome);
                            continue;
                        }
                    case 10: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.sinceMs = value;
                            else
                                delete message.sinceMs;
                            continue;
                        }
                    case 11: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.recoveredMs = value;
                            else
                                delete message.recoveredMs;
                            continue;
                        }
                    case 12: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.failedIntervalMs = value;
                            else
                                delete message.failedIntervalMs;
                            continue;
                        }
                    case 13: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.expiryMs = value;
                            else
                                delete message.expiryMs;
                            continue;
                        }
                    case 14: {
                            if (wireType !== 2)
                                break;
                            message.episode = $root.picket.v1.Episode.decode(reader, reader.size(), $undefined, _depth + 1, message.episode);
                            continue;
                        }
                    case 15: {
                            if (wireType !== 2)
                                break;
                            message.maintenance = $root.picket.v1.MaintenanceRow.decode(reader, reader.size(), $undefined, _depth + 1, message.maintenance);
                            continue;
                        }
                    case 16: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.removedMs = value;
                            else
                                delete message.removedMs;
                            continue;
                        }
                    case 17: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.writtenMs = value;
                            else
                                delete message.writtenMs;
                            continue;
                        }
                    case 18: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.renewedMs = value;
                            else
                                delete message.renewedMs;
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

            return TargetRow;
        })();

        v1.Timeline = (function() {

            /**
             * Properties of a Timeline.
             * @typedef {Object} picket.v1.Timeline.$Properties
             * @property {number} [startMs] Timeline startMs
             * @property {Array.<number>} [spans] Timeline spans
             * @property {number} [state] Timeline state
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Timeline.
             * @memberof picket.v1
             * @interface ITimeline
             * @augments picket.v1.Timeline.$Properties
             * @deprecated Use picket.v1.Timeline.$Properties instead.
             */

            /**
             * Shape of a Timeline.
             * @typedef {picket.v1.Timeline.$Properties} picket.v1.Timeline.$Shape
             */

            /**
             * Constructs a new Timeline.
             * @memberof picket.v1
             * @classdesc Represents a Timeline.
             * @constructor
             * @param {picket.v1.Timeline.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Timeline = function (properties) {
                this.spans = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Timeline startMs.
             * @member {number} startMs
             * @memberof picket.v1.Timeline
             * @instance
             */
            Timeline.prototype.startMs = 0;

            /**
             * Timeline spans.
             * @member {Array.<number>} spans
             * @memberof picket.v1.Timeline
             * @instance
             */
            Timeline.prototype.spans = $util.emptyArray;

            /**
             * Timeline state.
             * @member {number} state
             * @memberof picket.v1.Timeline
             * @instance
             */
            Timeline.prototype.state = 0;

            /**
             * Encodes the specified Timeline message. Does not implicitly {@link picket.v1.Timeline.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Timeline
             * @static
             * @param {picket.v1.Timeline.$Properties} message Timeline message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Timeline.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.startMs != null && $Object.hasOwnProperty.call(message, "startMs") && !$Object.is(message.startMs, 0))
                    writer.uint32(/* id 1, wireType 1 =*/9).double(message.startMs);
                if (message.spans != null && message.spans.length)
                    writer.uint32(/* id 2, wireType 2 =*/18).uint32s(message.spans);
                if (message.state != null && $Object.hasOwnProperty.call(message, "state") && message.state !== 0)
                    writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.state);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Timeline message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Timeline
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Timeline & picket.v1.Timeline.$Shape} Timeline
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Timeline.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.Timeline();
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
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.startMs = value;
                            else
                                delete message.startMs;
                            continue;
                        }
                    case 2: {
                            if (wireType === 2) {
                                if (!(message.spans && message.spans.length))
                                    message.spans = [];
                                reader.uint32s(message.spans);
                                continue;
                            }
                            if (wireType !== 0)
                                break;
                            if (!(message.spans && message.spans.length))
                                message.spans = [];
                            message.spans.push(reader.uint32());
                            continue;
                        }
                    case 3: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.state = value;
                            else
                                delete message.state;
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

            return Timeline;
        })();

        v1.ChangeLog = (function() {

            /**
             * Properties of a ChangeLog.
             * @typedef {Object} picket.v1.ChangeLog.$Properties
             * @property {Array.<picket.v1.Change.$Properties>} [changes] ChangeLog changes
             * @property {Array.<picket.v1.Episode.$Properties>} [episodes] ChangeLog episodes
             * @property {number} [droppedChanges] ChangeLog droppedChanges
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a ChangeLog.
             * @memberof picket.v1
             * @interface IChangeLog
             * @augments picket.v1.ChangeLog.$Properties
             * @deprecated Use picket.v1.ChangeLog.$Properties instead.
             */

            /**
             * Shape of a ChangeLog.
             * @typedef {picket.v1.ChangeLog.$Properties} picket.v1.ChangeLog.$Shape
             */

            /**
             * Constructs a new ChangeLog.
             * @memberof picket.v1
             * @classdesc Represents a ChangeLog.
             * @constructor
             * @param {picket.v1.ChangeLog.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const ChangeLog = function (properties) {
                this.changes = [];
                this.episodes = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * ChangeLog changes.
             * @member {Array.<picket.v1.Change>} changes
             * @memberof picket.v1.ChangeLog
             * @instance
             */
            ChangeLog.prototype.changes = $util.emptyArray;

            /**
             * ChangeLog episodes.
             * @member {Array.<picket.v1.Episode>} episodes
             * @memberof picket.v1.ChangeLog
             * @instance
             */
            ChangeLog.prototype.episodes = $util.emptyArray;

            /**
             * ChangeLog droppedChanges.
             * @member {number} droppedChanges
             * @memberof picket.v1.ChangeLog
             * @instance
             */
            ChangeLog.prototype.droppedChanges = 0;

            /**
             * Encodes the specified ChangeLog message. Does not implicitly {@link picket.v1.ChangeLog.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.ChangeLog
             * @static
             * @param {picket.v1.ChangeLog.$Properties} message ChangeLog message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            ChangeLog.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.changes != null && message.changes.length)
                    for (let i = 0; i < message.changes.length; ++i)
                        $root.picket.v1.Change.encode(message.changes[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                if (message.episodes != null && message.episodes.length)
                    for (let i = 0; i < message.episodes.length; ++i)
                        $root.picket.v1.Episode.encode(message.episodes[i], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.droppedChanges != null && $Object.hasOwnProperty.call(message, "droppedChanges") && message.droppedChanges !== 0)
                    writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.droppedChanges);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a ChangeLog message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.ChangeLog
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.ChangeLog & picket.v1.ChangeLog.$Shape} ChangeLog
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            ChangeLog.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.ChangeLog();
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
                            if (!(message.changes && message.changes.length))
                                message.changes = [];
                            message.changes.push($root.picket.v1.Change.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if (!(message.episodes && message.episodes.length))
                                message.episodes = [];
                            message.episodes.push($root.picket.v1.Episode.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 3: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.droppedChanges = value;
                            else
                                delete message.droppedChanges;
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

            return ChangeLog;
        })();

        v1.Change = (function() {

            /**
             * Properties of a Change.
             * @typedef {Object} picket.v1.Change.$Properties
             * @property {number} [atMs] Change atMs
             * @property {string} [state] Change state
             * @property {string} [reason] Change reason
             * @property {string} [detail] Change detail
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Change.
             * @memberof picket.v1
             * @interface IChange
             * @augments picket.v1.Change.$Properties
             * @deprecated Use picket.v1.Change.$Properties instead.
             */

            /**
             * Shape of a Change.
             * @typedef {picket.v1.Change.$Properties} picket.v1.Change.$Shape
             */

            /**
             * Constructs a new Change.
             * @memberof picket.v1
             * @classdesc Represents a Change.
             * @constructor
             * @param {picket.v1.Change.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Change = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Change atMs.
             * @member {number} atMs
             * @memberof picket.v1.Change
             * @instance
             */
            Change.prototype.atMs = 0;

            /**
             * Change state.
             * @member {string} state
             * @memberof picket.v1.Change
             * @instance
             */
            Change.prototype.state = "";

            /**
             * Change reason.
             * @member {string} reason
             * @memberof picket.v1.Change
             * @instance
             */
            Change.prototype.reason = "";

            /**
             * Change detail.
             * @member {string} detail
             * @memberof picket.v1.Change
             * @instance
             */
            Change.prototype.detail = "";

            /**
             * Encodes the specified Change message. Does not implicitly {@link picket.v1.Change.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Change
             * @static
             * @param {picket.v1.Change.$Properties} message Change message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Change.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.atMs != null && $Object.hasOwnProperty.call(message, "atMs") && !$Object.is(message.atMs, 0))
                    writer.uint32(/* id 1, wireType 1 =*/9).double(message.atMs);
                if (message.state != null && $Object.hasOwnProperty.call(message, "state") && message.state !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.state);
                if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.reason);
                if (message.detail != null && $Object.hasOwnProperty.call(message, "detail") && message.detail !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.detail);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Change message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Change
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Change & picket.v1.Change.$Shape} Change
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Change.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.Change();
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
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.atMs = value;
                            else
                                delete message.atMs;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.state = value;
                            else
                                delete message.state;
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
                                message.detail = value;
                            else
                                delete message.detail;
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

            return Change;
        })();

        v1.Episode = (function() {

            /**
             * Properties of an Episode.
             * @typedef {Object} picket.v1.Episode.$Properties
             * @property {string} [incident] Episode incident
             * @property {number} [startMs] Episode startMs
             * @property {number} [endMs] Episode endMs
             * @property {number} [longestLullMs] Episode longestLullMs
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of an Episode.
             * @memberof picket.v1
             * @interface IEpisode
             * @augments picket.v1.Episode.$Properties
             * @deprecated Use picket.v1.Episode.$Properties instead.
             */

            /**
             * Shape of an Episode.
             * @typedef {picket.v1.Episode.$Properties} picket.v1.Episode.$Shape
             */

            /**
             * Constructs a new Episode.
             * @memberof picket.v1
             * @classdesc Represents an Episode.
             * @constructor
             * @param {picket.v1.Episode.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Episode = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Episode incident.
             * @member {string} incident
             * @memberof picket.v1.Episode
             * @instance
             */
            Episode.prototype.incident = "";

            /**
             * Episode startMs.
             * @member {number} startMs
             * @memberof picket.v1.Episode
             * @instance
             */
            Episode.prototype.startMs = 0;

            /**
             * Episode endMs.
             * @member {number} endMs
             * @memberof picket.v1.Episode
             * @instance
             */
            Episode.prototype.endMs = 0;

            /**
             * Episode longestLullMs.
             * @member {number} longestLullMs
             * @memberof picket.v1.Episode
             * @instance
             */
            Episode.prototype.longestLullMs = 0;

            /**
             * Encodes the specified Episode message. Does not implicitly {@link picket.v1.Episode.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Episode
             * @static
             * @param {picket.v1.Episode.$Properties} message Episode message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Episode.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.incident != null && $Object.hasOwnProperty.call(message, "incident") && message.incident !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.incident);
                if (message.startMs != null && $Object.hasOwnProperty.call(message, "startMs") && !$Object.is(message.startMs, 0))
                    writer.uint32(/* id 2, wireType 1 =*/17).double(message.startMs);
                if (message.endMs != null && $Object.hasOwnProperty.call(message, "endMs") && !$Object.is(message.endMs, 0))
                    writer.uint32(/* id 3, wireType 1 =*/25).double(message.endMs);
                if (message.longestLullMs != null && $Object.hasOwnProperty.call(message, "longestLullMs") && !$Object.is(message.longestLullMs, 0))
                    writer.uint32(/* id 4, wireType 1 =*/33).double(message.longestLullMs);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes an Episode message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Episode
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Episode & picket.v1.Episode.$Shape} Episode
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Episode.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.Episode();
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
                                message.incident = value;
                            else
                                delete message.incident;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.startMs = value;
                            else
                                delete message.startMs;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.endMs = value;
                            else
                                delete message.endMs;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.longestLullMs = value;
                            else
                                delete message.longestLullMs;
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

            return Episode;
        })();

        v1.Checkpoint = (function() {

            /**
             * Properties of a Checkpoint.
             * @typedef {Object} picket.v1.Checkpoint.$Properties
             * @property {number} [throughMs] Checkpoint throughMs
             * @property {number} [keptSinceMs] Checkpoint keptSinceMs
             * @property {number} [retentionMs] Checkpoint retentionMs
             * @property {number} [historyDroppedMs] Checkpoint historyDroppedMs
             * @property {number} [incidentsDroppedMs] Checkpoint incidentsDroppedMs
             * @property {number} [eventsThroughMs] Checkpoint eventsThroughMs
             * @property {string} [silencesFolder] Checkpoint silencesFolder
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Checkpoint.
             * @memberof picket.v1
             * @interface ICheckpoint
             * @augments picket.v1.Checkpoint.$Properties
             * @deprecated Use picket.v1.Checkpoint.$Properties instead.
             */

            /**
             * Shape of a Checkpoint.
             * @typedef {picket.v1.Checkpoint.$Properties} picket.v1.Checkpoint.$Shape
             */

            /**
             * Constructs a new Checkpoint.
             * @memberof picket.v1
             * @classdesc Represents a Checkpoint.
             * @constructor
             * @param {picket.v1.Checkpoint.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Checkpoint = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Checkpoint throughMs.
             * @member {number} throughMs
             * @memberof picket.v1.Checkpoint
             * @instance
             */
            Checkpoint.prototype.throughMs = 0;

            /**
             * Checkpoint keptSinceMs.
             * @member {number} keptSinceMs
             * @memberof picket.v1.Checkpoint
             * @instance
             */
            Checkpoint.prototype.keptSinceMs = 0;

            /**
             * Checkpoint retentionMs.
             * @member {number} retentionMs
             * @memberof picket.v1.Checkpoint
             * @instance
             */
            Checkpoint.prototype.retentionMs = 0;

            /**
             * Checkpoint historyDroppedMs.
             * @member {number} historyDroppedMs
             * @memberof picket.v1.Checkpoint
             * @instance
             */
            Checkpoint.prototype.historyDroppedMs = 0;

            /**
             * Checkpoint incidentsDroppedMs.
             * @member {number} incidentsDroppedMs
             * @memberof picket.v1.Checkpoint
             * @instance
             */
            Checkpoint.prototype.incidentsDroppedMs = 0;

            /**
             * Checkpoint eventsThroughMs.
             * @member {number} eventsThroughMs
             * @memberof picket.v1.Checkpoint
             * @instance
             */
            Checkpoint.prototype.eventsThroughMs = 0;

            /**
             * Checkpoint silencesFolder.
             * @member {string} silencesFolder
             * @memberof picket.v1.Checkpoint
             * @instance
             */
            Checkpoint.prototype.silencesFolder = "";

            /**
             * Encodes the specified Checkpoint message. Does not implicitly {@link picket.v1.Checkpoint.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Checkpoint
             * @static
             * @param {picket.v1.Checkpoint.$Properties} message Checkpoint message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Checkpoint.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.throughMs != null && $Object.hasOwnProperty.call(message, "throughMs") && !$Object.is(message.throughMs, 0))
                    writer.uint32(/* id 1, wireType 1 =*/9).double(message.throughMs);
                if (message.keptSinceMs != null && $Object.hasOwnProperty.call(message, "keptSinceMs") && !$Object.is(message.keptSinceMs, 0))
                    writer.uint32(/* id 2, wireType 1 =*/17).double(message.keptSinceMs);
                if (message.retentionMs != null && $Object.hasOwnProperty.call(message, "retentionMs") && !$Object.is(message.retentionMs, 0))
                    writer.uint32(/* id 3, wireType 1 =*/25).double(message.retentionMs);
                if (message.historyDroppedMs != null && $Object.hasOwnProperty.call(message, "historyDroppedMs") && !$Object.is(message.historyDroppedMs, 0))
                    writer.uint32(/* id 4, wireType 1 =*/33).double(message.historyDroppedMs);
                if (message.eventsThroughMs != null && $Object.hasOwnProperty.call(message, "eventsThroughMs") && !$Object.is(message.eventsThroughMs, 0))
                    writer.uint32(/* id 5, wireType 1 =*/41).double(message.eventsThroughMs);
                if (message.silencesFolder != null && $Object.hasOwnProperty.call(message, "silencesFolder") && message.silencesFolder !== "")
                    writer.uint32(/* id 6, wireType 2 =*/50).string(message.silencesFolder);
                if (message.incidentsDroppedMs != null && $Object.hasOwnProperty.call(message, "incidentsDroppedMs") && !$Object.is(message.incidentsDroppedMs, 0))
                    writer.uint32(/* id 7, wireType 1 =*/57).double(message.incidentsDroppedMs);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Checkpoint message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Checkpoint
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Checkpoint & picket.v1.Checkpoint.$Shape} Checkpoint
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Checkpoint.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.Checkpoint();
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
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.throughMs = value;
                            else
                                delete message.throughMs;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.keptSinceMs = value;
                            else
                                delete message.keptSinceMs;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.retentionMs = value;
                            else
                                delete message.retentionMs;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.historyDroppedMs = value;
                            else
                                delete message.historyDroppedMs;
                            continue;
                        }
                    case 7: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.incidentsDroppedMs = value;
                            else
                                delete message.incidentsDroppedMs;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.eventsThroughMs = value;
                            else
                                delete message.eventsThroughMs;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.silencesFolder = value;
                            else
                                delete message.silencesFolder;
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

            return Checkpoint;
        })();

        v1.Cause = (function() {

            /**
             * Properties of a Cause.
             * @typedef {Object} picket.v1.Cause.$Properties
             * @property {string} [kind] Cause kind
             * @property {string} [name] Cause name
             * @property {string} [namespace] Cause namespace
             * @property {string} [text] Cause text
             * @property {string} [key] Cause key
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Cause.
             * @memberof picket.v1
             * @interface ICause
             * @augments picket.v1.Cause.$Properties
             * @deprecated Use picket.v1.Cause.$Properties instead.
             */

            /**
             * Shape of a Cause.
             * @typedef {picket.v1.Cause.$Properties} picket.v1.Cause.$Shape
             */

            /**
             * Constructs a new Cause.
             * @memberof picket.v1
             * @classdesc Represents a Cause.
             * @constructor
             * @param {picket.v1.Cause.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Cause = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Cause kind.
             * @member {string} kind
             * @memberof picket.v1.Cause
             * @instance
             */
            Cause.prototype.kind = "";

            /**
             * Cause name.
             * @member {string} name
             * @memberof picket.v1.Cause
             * @instance
             */
            Cause.prototype.name = "";

            /**
             * Cause namespace.
             * @member {string} namespace
             * @memberof picket.v1.Cause
             * @instance
             */
            Cause.prototype.namespace = "";

            /**
             * Cause text.
             * @member {string} text
             * @memberof picket.v1.Cause
             * @instance
             */
            Cause.prototype.text = "";

            /**
             * Cause key.
             * @member {string} key
             * @memberof picket.v1.Cause
             * @instance
             */
            Cause.prototype.key = "";

            /**
             * Encodes the specified Cause message. Does not implicitly {@link picket.v1.Cause.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Cause
             * @static
             * @param {picket.v1.Cause.$Properties} message Cause message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Cause.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.kind != null && $Object.hasOwnProperty.call(message, "kind") && message.kind !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.kind);
                if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.name);
                if (message.namespace != null && $Object.hasOwnProperty.call(message, "namespace") && message.namespace !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.namespace);
                if (message.text != null && $Object.hasOwnProperty.call(message, "text") && message.text !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.text);
                if (message.key != null && $Object.hasOwnProperty.call(message, "key") && message.key !== "")
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.key);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Cause message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Cause
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Cause & picket.v1.Cause.$Shape} Cause
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Cause.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.Cause();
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
                                message.kind = value;
                            else
                                delete message.kind;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.name = value;
                            else
                                delete message.name;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.namespace = value;
                            else
                                delete message.namespace;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.text = value;
                            else
                                delete message.text;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.key = value;
                            else
                                delete message.key;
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

            return Cause;
        })();

        v1.Fact = (function() {

            /**
             * Properties of a Fact.
             * @typedef {Object} picket.v1.Fact.$Properties
             * @property {string} [kind] Fact kind
             * @property {string} [pod] Fact pod
             * @property {string} [node] Fact node
             * @property {number} [atMs] Fact atMs
             * @property {string} [text] Fact text
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Fact.
             * @memberof picket.v1
             * @interface IFact
             * @augments picket.v1.Fact.$Properties
             * @deprecated Use picket.v1.Fact.$Properties instead.
             */

            /**
             * Shape of a Fact.
             * @typedef {picket.v1.Fact.$Properties} picket.v1.Fact.$Shape
             */

            /**
             * Constructs a new Fact.
             * @memberof picket.v1
             * @classdesc Represents a Fact.
             * @constructor
             * @param {picket.v1.Fact.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Fact = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Fact kind.
             * @member {string} kind
             * @memberof picket.v1.Fact
             * @instance
             */
            Fact.prototype.kind = "";

            /**
             * Fact pod.
             * @member {string} pod
             * @memberof picket.v1.Fact
             * @instance
             */
            Fact.prototype.pod = "";

            /**
             * Fact node.
             * @member {string} node
             * @memberof picket.v1.Fact
             * @instance
             */
            Fact.prototype.node = "";

            /**
             * Fact atMs.
             * @member {number} atMs
             * @memberof picket.v1.Fact
             * @instance
             */
            Fact.prototype.atMs = 0;

            /**
             * Fact text.
             * @member {string} text
             * @memberof picket.v1.Fact
             * @instance
             */
            Fact.prototype.text = "";

            /**
             * Encodes the specified Fact message. Does not implicitly {@link picket.v1.Fact.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Fact
             * @static
             * @param {picket.v1.Fact.$Properties} message Fact message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Fact.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.kind != null && $Object.hasOwnProperty.call(message, "kind") && message.kind !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.kind);
                if (message.pod != null && $Object.hasOwnProperty.call(message, "pod") && message.pod !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.pod);
                if (message.node != null && $Object.hasOwnProperty.call(message, "node") && message.node !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.node);
                if (message.atMs != null && $Object.hasOwnProperty.call(message, "atMs") && !$Object.is(message.atMs, 0))
                    writer.uint32(/* id 4, wireType 1 =*/33).double(message.atMs);
                if (message.text != null && $Object.hasOwnProperty.call(message, "text") && message.text !== "")
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.text);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Fact message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Fact
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Fact & picket.v1.Fact.$Shape} Fact
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Fact.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.Fact();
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
                                message.kind = value;
                            else
                                delete message.kind;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.pod = value;
                            else
                                delete message.pod;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.node = value;
                            else
                                delete message.node;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.atMs = value;
                            else
                                delete message.atMs;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.text = value;
                            else
                                delete message.text;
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

            return Fact;
        })();

        v1.IncidentRow = (function() {

            /**
             * Properties of an IncidentRow.
             * @typedef {Object} picket.v1.IncidentRow.$Properties
             * @property {string} [id] IncidentRow id
             * @property {picket.v1.Cause.$Properties} [cause] IncidentRow cause
             * @property {number} [startMs] IncidentRow startMs
             * @property {number} [endMs] IncidentRow endMs
             * @property {number} [targetCount] IncidentRow targetCount
             * @property {Array.<string>} [namespaces] IncidentRow namespaces
             * @property {Array.<picket.v1.IncidentTarget.$Properties>} [targets] IncidentRow targets
             * @property {Array.<picket.v1.Fact.$Properties>} [facts] IncidentRow facts
             * @property {Array.<string>} [routes] IncidentRow routes
             * @property {Array.<picket.v1.IncidentStep.$Properties>} [steps] IncidentRow steps
             * @property {number} [openedMs] IncidentRow openedMs
             * @property {boolean} [isAnnounced] IncidentRow isAnnounced
             * @property {string} [firstKey] IncidentRow firstKey
             * @property {boolean} [isAbandoned] IncidentRow isAbandoned
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of an IncidentRow.
             * @memberof picket.v1
             * @interface IIncidentRow
             * @augments picket.v1.IncidentRow.$Properties
             * @deprecated Use picket.v1.IncidentRow.$Properties instead.
             */

            /**
             * Shape of an IncidentRow.
             * @typedef {picket.v1.IncidentRow.$Properties} picket.v1.IncidentRow.$Shape
             */

            /**
             * Constructs a new IncidentRow.
             * @memberof picket.v1
             * @classdesc Represents an IncidentRow.
             * @constructor
             * @param {picket.v1.IncidentRow.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const IncidentRow = function (properties) {
                this.namespaces = [];
                this.targets = [];
                this.facts = [];
                this.routes = [];
                this.steps = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * IncidentRow id.
             * @member {string} id
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.id = "";

            /**
             * IncidentRow cause.
             * @member {picket.v1.Cause} cause
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.cause = null;

            /**
             * IncidentRow startMs.
             * @member {number} startMs
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.startMs = 0;

            /**
             * IncidentRow endMs.
             * @member {number} endMs
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.endMs = 0;

            /**
             * IncidentRow targetCount.
             * @member {number} targetCount
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.targetCount = 0;

            /**
             * IncidentRow namespaces.
             * @member {Array.<string>} namespaces
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.namespaces = $util.emptyArray;

            /**
             * IncidentRow targets.
             * @member {Array.<picket.v1.IncidentTarget>} targets
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.targets = $util.emptyArray;

            /**
             * IncidentRow facts.
             * @member {Array.<picket.v1.Fact>} facts
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.facts = $util.emptyArray;

            /**
             * IncidentRow routes.
             * @member {Array.<string>} routes
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.routes = $util.emptyArray;

            /**
             * IncidentRow steps.
             * @member {Array.<picket.v1.IncidentStep>} steps
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.steps = $util.emptyArray;

            /**
             * IncidentRow openedMs.
             * @member {number} openedMs
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.openedMs = 0;

            /**
             * IncidentRow isAnnounced.
             * @member {boolean} isAnnounced
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.isAnnounced = false;

            /**
             * IncidentRow firstKey.
             * @member {string} firstKey
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.firstKey = "";

            /**
             * IncidentRow isAbandoned.
             * @member {boolean} isAbandoned
             * @memberof picket.v1.IncidentRow
             * @instance
             */
            IncidentRow.prototype.isAbandoned = false;

            /**
             * Encodes the specified IncidentRow message. Does not implicitly {@link picket.v1.IncidentRow.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.IncidentRow
             * @static
             * @param {picket.v1.IncidentRow.$Properties} message IncidentRow message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            IncidentRow.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
                if (message.cause != null && $Object.hasOwnProperty.call(message, "cause"))
                    $root.picket.v1.Cause.encode(message.cause, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.startMs != null && $Object.hasOwnProperty.call(message, "startMs") && !$Object.is(message.startMs, 0))
                    writer.uint32(/* id 3, wireType 1 =*/25).double(message.startMs);
                if (message.endMs != null && $Object.hasOwnProperty.call(message, "endMs") && !$Object.is(message.endMs, 0))
                    writer.uint32(/* id 4, wireType 1 =*/33).double(message.endMs);
                if (message.targetCount != null && $Object.hasOwnProperty.call(message, "targetCount") && message.targetCount !== 0)
                    writer.uint32(/* id 5, wireType 0 =*/40).uint32(message.targetCount);
                if (message.namespaces != null && message.namespaces.length)
                    for (let i = 0; i < message.namespaces.length; ++i)
                        writer.uint32(/* id 6, wireType 2 =*/50).string(message.namespaces[i]);
                if (message.targets != null && message.targets.length)
                    for (let i = 0; i < message.targets.length; ++i)
                        $root.picket.v1.IncidentTarget.encode(message.targets[i], writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
                if (message.facts != null && message.facts.length)
                    for (let i = 0; i < message.facts.length; ++i)
                        $root.picket.v1.Fact.encode(message.facts[i], writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
                if (message.routes != null && message.routes.length)
                    for (let i = 0; i < message.routes.length; ++i)
                        writer.uint32(/* id 9, wireType 2 =*/74).string(message.routes[i]);
                if (message.steps != null && message.steps.length)
                    for (let i = 0; i < message.steps.length; ++i)
                        $root.picket.v1.IncidentStep.encode(message.steps[i], writer.uint32(/* id 10, wireType 2 =*/82).fork(), _depth + 1).ldelim();
                if (message.openedMs != null && $Object.hasOwnProperty.call(message, "openedMs") && !$Object.is(message.openedMs, 0))
                    writer.uint32(/* id 11, wireType 1 =*/89).double(message.openedMs);
                if (message.isAnnounced != null && $Object.hasOwnProperty.call(message, "isAnnounced") && message.isAnnounced !== false)
                    writer.uint32(/* id 12, wireType 0 =*/96).bool(message.isAnnounced);
                if (message.firstKey != null && $Object.hasOwnProperty.call(message, "firstKey") && message.firstKey !== "")
                    writer.uint32(/* id 13, wireType 2 =*/106).string(message.firstKey);
                if (message.isAbandoned != null && $Object.hasOwnProperty.call(message, "isAbandoned") && message.isAbandoned !== false)
                    writer.uint32(/* id 14, wireType 0 =*/112).bool(message.isAbandoned);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes an IncidentRow message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.IncidentRow
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.IncidentRow & picket.v1.IncidentRow.$Shape} IncidentRow
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            IncidentRow.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.IncidentRow();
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
                                message.id = value;
                            else
                                delete message.id;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            message.cause = $root.picket.v1.Cause.decode(reader, reader.size(), $undefined, _depth + 1, message.cause);
                            continue;
                        }
                    case 3: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.startMs = value;
                            else
                                delete message.startMs;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.endMs = value;
                            else
                                delete message.endMs;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.targetCount = value;
                            else
                                delete message.targetCount;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            if (!(message.namespaces && message.namespaces.length))
                                message.namespaces = [];
                            message.namespaces.push(reader.stringVerify());
                            continue;
                        }
                    case 7: {
                            if (wireType !== 2)
                                break;
                            if (!(message.targets && message.targets.length))
                                message.targets = [];
                            message.targets.push($root.picket.v1.IncidentTarget.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 8: {
                            if (wireType !== 2)
                                break;
                            if (!(message.facts && message.facts.length))
                                message.facts = [];
                            message.facts.push($root.picket.v1.Fact.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 9: {
                            if (wireType !== 2)
                                break;
                            if (!(message.routes && message.routes.length))
                                message.routes = [];
                            message.routes.push(reader.stringVerify());
                            continue;
                        }
                    case 10: {
                            if (wireType !== 2)
                                break;
                            if (!(message.steps && message.steps.length))
                                message.steps = [];
                            message.steps.push($root.picket.v1.IncidentStep.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 11: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.openedMs = value;
                            else
                                delete message.openedMs;
                            continue;
                        }
                    case 12: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.isAnnounced = value;
                            else
                                delete message.isAnnounced;
                            continue;
                        }
                    case 13: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.firstKey = value;
                            else
                                delete message.firstKey;
                            continue;
                        }
                    case 14: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.isAbandoned = value;
                            else
                                delete message.isAbandoned;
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

            return IncidentRow;
        })();

        v1.IncidentTarget = (function() {

            /**
             * Properties of an IncidentTarget.
             * @typedef {Object} picket.v1.IncidentTarget.$Properties
             * @property {string} [key] IncidentTarget key
             * @property {string} [namespace] IncidentTarget namespace
             * @property {string} [probe] IncidentTarget probe
             * @property {string} [target] IncidentTarget target
             * @property {string} [location] IncidentTarget location
             * @property {number} [startMs] IncidentTarget startMs
             * @property {number} [endMs] IncidentTarget endMs
             * @property {string} [reason] IncidentTarget reason
             * @property {string} [detail] IncidentTarget detail
             * @property {string} [excerpt] IncidentTarget excerpt
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of an IncidentTarget.
             * @memberof picket.v1
             * @interface IIncidentTarget
             * @augments picket.v1.IncidentTarget.$Properties
             * @deprecated Use picket.v1.IncidentTarget.$Properties instead.
             */

            /**
             * Shape of an IncidentTarget.
             * @typedef {picket.v1.IncidentTarget.$Properties} picket.v1.IncidentTarget.$Shape
             */

            /**
             * Constructs a new IncidentTarget.
             * @memberof picket.v1
             * @classdesc Represents an IncidentTarget.
             * @constructor
             * @param {picket.v1.IncidentTarget.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const IncidentTarget = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * IncidentTarget key.
             * @member {string} key
             * @memberof picket.v1.IncidentTarget
             * @instance
             */
            IncidentTarget.prototype.key = "";

            /**
             * IncidentTarget namespace.
             * @member {string} namespace
             * @memberof picket.v1.IncidentTarget
             * @instance
             */
            IncidentTarget.prototype.namespace = "";

            /**
             * IncidentTarget probe.
             * @member {string} probe
             * @memberof picket.v1.IncidentTarget
             * @instance
             */
            IncidentTarget.prototype.probe = "";

            /**
             * IncidentTarget target.
             * @member {string} target
             * @memberof picket.v1.IncidentTarget
             * @instance
             */
            IncidentTarget.prototype.target = "";

            /**
             * IncidentTarget location.
             * @member {string} location
             * @memberof picket.v1.IncidentTarget
             * @instance
             */
            IncidentTarget.prototype.location = "";

            /**
             * IncidentTarget startMs.
             * @member {number} startMs
             * @memberof picket.v1.IncidentTarget
             * @instance
             */
            IncidentTarget.prototype.startMs = 0;

            /**
             * IncidentTarget endMs.
             * @member {number} endMs
             * @memberof picket.v1.IncidentTarget
             * @instance
             */
            IncidentTarget.prototype.endMs = 0;

            /**
             * IncidentTarget reason.
             * @member {string} reason
             * @memberof picket.v1.IncidentTarget
             * @instance
             */
            IncidentTarget.prototype.reason = "";

            /**
             * IncidentTarget detail.
             * @member {string} detail
             * @memberof picket.v1.IncidentTarget
             * @instance
             */
            IncidentTarget.prototype.detail = "";

            /**
             * IncidentTarget excerpt.
             * @member {string} excerpt
             * @memberof picket.v1.IncidentTarget
             * @instance
             */
            IncidentTarget.prototype.excerpt = "";

            /**
             * Encodes the specified IncidentTarget message. Does not implicitly {@link picket.v1.IncidentTarget.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.IncidentTarget
             * @static
             * @param {picket.v1.IncidentTarget.$Properties} message IncidentTarget message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            IncidentTarget.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.key != null && $Object.hasOwnProperty.call(message, "key") && message.key !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.key);
                if (message.namespace != null && $Object.hasOwnProperty.call(message, "namespace") && message.namespace !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.namespace);
                if (message.probe != null && $Object.hasOwnProperty.call(message, "probe") && message.probe !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.probe);
                if (message.target != null && $Object.hasOwnProperty.call(message, "target") && message.target !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.target);
                if (message.location != null && $Object.hasOwnProperty.call(message, "location") && message.location !== "")
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.location);
                if (message.startMs != null && $Object.hasOwnProperty.call(message, "startMs") && !$Object.is(message.startMs, 0))
                    writer.uint32(/* id 6, wireType 1 =*/49).double(message.startMs);
                if (message.endMs != null && $Object.hasOwnProperty.call(message, "endMs") && !$Object.is(message.endMs, 0))
                    writer.uint32(/* id 7, wireType 1 =*/57).double(message.endMs);
                if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
                    writer.uint32(/* id 8, wireType 2 =*/66).string(message.reason);
                if (message.detail != null && $Object.hasOwnProperty.call(message, "detail") && message.detail !== "")
                    writer.uint32(/* id 9, wireType 2 =*/74).string(message.detail);
                if (message.excerpt != null && $Object.hasOwnProperty.call(message, "excerpt") && message.excerpt !== "")
                    writer.uint32(/* id 10, wireType 2 =*/82).string(message.excerpt);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes an IncidentTarget message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.IncidentTarget
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.IncidentTarget & picket.v1.IncidentTarget.$Shape} IncidentTarget
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            IncidentTarget.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.IncidentTarget();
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
                                message.key = value;
                            else
                                delete message.key;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.namespace = value;
                            else
                                delete message.namespace;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.probe = value;
                            else
                                delete message.probe;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.target = value;
                            else
                                delete message.target;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.location = value;
                            else
                                delete message.location;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.startMs = value;
                            else
                                delete message.startMs;
                            continue;
                        }
                    case 7: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.endMs = value;
                            else
                                delete message.endMs;
                            continue;
                        }
                    case 8: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.reason = value;
                            else
                                delete message.reason;
                            continue;
                        }
                    case 9: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.detail = value;
                            else
                                delete message.detail;
                            continue;
                        }
                    case 10: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.excerpt = value;
                            else
                                delete message.excerpt;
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

            return IncidentTarget;
        })();

        v1.IncidentStep = (function() {

            /**
             * Properties of an IncidentStep.
             * @typedef {Object} picket.v1.IncidentStep.$Properties
             * @property {number} [atMs] IncidentStep atMs
             * @property {string} [kind] IncidentStep kind
             * @property {string} [text] IncidentStep text
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of an IncidentStep.
             * @memberof picket.v1
             * @interface IIncidentStep
             * @augments picket.v1.IncidentStep.$Properties
             * @deprecated Use picket.v1.IncidentStep.$Properties instead.
             */

            /**
             * Shape of an IncidentStep.
             * @typedef {picket.v1.IncidentStep.$Properties} picket.v1.IncidentStep.$Shape
             */

            /**
             * Constructs a new IncidentStep.
             * @memberof picket.v1
             * @classdesc Represents an IncidentStep.
             * @constructor
             * @param {picket.v1.IncidentStep.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const IncidentStep = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * IncidentStep atMs.
             * @member {number} atMs
             * @memberof picket.v1.IncidentStep
             * @instance
             */
            IncidentStep.prototype.atMs = 0;

            /**
             * IncidentStep kind.
             * @member {string} kind
             * @memberof picket.v1.IncidentStep
             * @instance
             */
            IncidentStep.prototype.kind = "";

            /**
             * IncidentStep text.
             * @member {string} text
             * @memberof picket.v1.IncidentStep
             * @instance
             */
            IncidentStep.prototype.text = "";

            /**
             * Encodes the specified IncidentStep message. Does not implicitly {@link picket.v1.IncidentStep.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.IncidentStep
             * @static
             * @param {picket.v1.IncidentStep.$Properties} message IncidentStep message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            IncidentStep.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.atMs != null && $Object.hasOwnProperty.call(message, "atMs") && !$Object.is(message.atMs, 0))
                    writer.uint32(/* id 1, wireType 1 =*/9).double(message.atMs);
                if (message.kind != null && $Object.hasOwnProperty.call(message, "kind") && message.kind !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.kind);
                if (message.text != null && $Object.hasOwnProperty.call(message, "text") && message.text !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.text);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes an IncidentStep message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.IncidentStep
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.IncidentStep & picket.v1.IncidentStep.$Shape} IncidentStep
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            IncidentStep.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.IncidentStep();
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
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.atMs = value;
                            else
                                delete message.atMs;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.kind = value;
                            else
                                delete message.kind;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.text = value;
                            else
                                delete message.text;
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

            return IncidentStep;
        })();

        v1.NodeEntry = (function() {

            /**
             * Properties of a NodeEntry.
             * @typedef {Object} picket.v1.NodeEntry.$Properties
             * @property {string} [id] NodeEntry id
             * @property {number} [atMs] NodeEntry atMs
             * @property {boolean} [warning] NodeEntry warning
             * @property {string} [reason] NodeEntry reason
             * @property {string} [message] NodeEntry message
             * @property {number} [count] NodeEntry count
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a NodeEntry.
             * @memberof picket.v1
             * @interface INodeEntry
             * @augments picket.v1.NodeEntry.$Properties
             * @deprecated Use picket.v1.NodeEntry.$Properties instead.
             */

            /**
             * Shape of a NodeEntry.
             * @typedef {picket.v1.NodeEntry.$Properties} picket.v1.NodeEntry.$Shape
             */

            /**
             * Constructs a new NodeEntry.
             * @memberof picket.v1
             * @classdesc Represents a NodeEntry.
             * @constructor
             * @param {picket.v1.NodeEntry.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const NodeEntry = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * NodeEntry id.
             * @member {string} id
             * @memberof picket.v1.NodeEntry
             * @instance
             */
            NodeEntry.prototype.id = "";

            /**
             * NodeEntry atMs.
             * @member {number} atMs
             * @memberof picket.v1.NodeEntry
             * @instance
             */
            NodeEntry.prototype.atMs = 0;

            /**
             * NodeEntry warning.
             * @member {boolean} warning
             * @memberof picket.v1.NodeEntry
             * @instance
             */
            NodeEntry.prototype.warning = false;

            /**
             * NodeEntry reason.
             * @member {string} reason
             * @memberof picket.v1.NodeEntry
             * @instance
             */
            NodeEntry.prototype.reason = "";

            /**
             * NodeEntry message.
             * @member {string} message
             * @memberof picket.v1.NodeEntry
             * @instance
             */
            NodeEntry.prototype.message = "";

            /**
             * NodeEntry count.
             * @member {number} count
             * @memberof picket.v1.NodeEntry
             * @instance
             */
            NodeEntry.prototype.count = 0;

            /**
             * Encodes the specified NodeEntry message. Does not implicitly {@link picket.v1.NodeEntry.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.NodeEntry
             * @static
             * @param {picket.v1.NodeEntry.$Properties} message NodeEntry message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            NodeEntry.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
                if (message.atMs != null && $Object.hasOwnProperty.call(message, "atMs") && !$Object.is(message.atMs, 0))
                    writer.uint32(/* id 2, wireType 1 =*/17).double(message.atMs);
                if (message.warning != null && $Object.hasOwnProperty.call(message, "warning") && message.warning !== false)
                    writer.uint32(/* id 3, wireType 0 =*/24).bool(message.warning);
                if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.reason);
                if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message !== "")
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.message);
                if (message.count != null && $Object.hasOwnProperty.call(message, "count") && message.count !== 0)
                    writer.uint32(/* id 6, wireType 0 =*/48).uint32(message.count);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a NodeEntry message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.NodeEntry
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.NodeEntry & picket.v1.NodeEntry.$Shape} NodeEntry
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            NodeEntry.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.NodeEntry();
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
                                message.id = value;
                            else
                                delete message.id;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.atMs = value;
                            else
                                delete message.atMs;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.warning = value;
                            else
                                delete message.warning;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.reason = value;
                            else
                                delete message.reason;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.message = value;
                            else
                                delete message.message;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.count = value;
                            else
                                delete message.count;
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

            return NodeEntry;
        })();

        v1.NodeState = (function() {

            /**
             * Properties of a NodeState.
             * @typedef {Object} picket.v1.NodeState.$Properties
             * @property {string} [node] NodeState node
             * @property {number} [atMs] NodeState atMs
             * @property {number} [digest] NodeState digest
             * @property {Object.<string,string>} [labels] NodeState labels
             * @property {Array.<string>} [trueConditions] NodeState trueConditions
             * @property {Array.<string>} [falseConditions] NodeState falseConditions
             * @property {Array.<string>} [unknownConditions] NodeState unknownConditions
             * @property {boolean} [isLeaving] NodeState isLeaving
             * @property {boolean} [isGone] NodeState isGone
             * @property {number} [gapSinceMs] NodeState gapSinceMs
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a NodeState.
             * @memberof picket.v1
             * @interface INodeState
             * @augments picket.v1.NodeState.$Properties
             * @deprecated Use picket.v1.NodeState.$Properties instead.
             */

            /**
             * Shape of a NodeState.
             * @typedef {picket.v1.NodeState.$Properties} picket.v1.NodeState.$Shape
             */

            /**
             * Constructs a new NodeState.
             * @memberof picket.v1
             * @classdesc Represents a NodeState.
             * @constructor
             * @param {picket.v1.NodeState.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const NodeState = function (properties) {
                this.labels = {};
                this.trueConditions = [];
                this.falseConditions = [];
                this.unknownConditions = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * NodeState node.
             * @member {string} node
             * @memberof picket.v1.NodeState
             * @instance
             */
            NodeState.prototype.node = "";

            /**
             * NodeState atMs.
             * @member {number} atMs
             * @memberof picket.v1.NodeState
             * @instance
             */
            NodeState.prototype.atMs = 0;

            /**
             * NodeState digest.
             * @member {number} digest
             * @memberof picket.v1.NodeState
             * @instance
             */
            NodeState.prototype.digest = 0;

            /**
             * NodeState labels.
             * @member {Object.<string,string>} labels
             * @memberof picket.v1.NodeState
             * @instance
             */
            NodeState.prototype.labels = $util.emptyObject;

            /**
             * NodeState trueConditions.
             * @member {Array.<string>} trueConditions
             * @memberof picket.v1.NodeState
             * @instance
             */
            NodeState.prototype.trueConditions = $util.emptyArray;

            /**
             * NodeState falseConditions.
             * @member {Array.<string>} falseConditions
             * @memberof picket.v1.NodeState
             * @instance
             */
            NodeState.prototype.falseConditions = $util.emptyArray;

            /**
             * NodeState unknownConditions.
             * @member {Array.<string>} unknownConditions
             * @memberof picket.v1.NodeState
             * @instance
             */
            NodeState.prototype.unknownConditions = $util.emptyArray;

            /**
             * NodeState isLeaving.
             * @member {boolean} isLeaving
             * @memberof picket.v1.NodeState
             * @instance
             */
            NodeState.prototype.isLeaving = false;

            /**
             * NodeState isGone.
             * @member {boolean} isGone
             * @memberof picket.v1.NodeState
             * @instance
             */
            NodeState.prototype.isGone = false;

            /**
             * NodeState gapSinceMs.
             * @member {number} gapSinceMs
             * @memberof picket.v1.NodeState
             * @instance
             */
            NodeState.prototype.gapSinceMs = 0;

            /**
             * Encodes the specified NodeState message. Does not implicitly {@link picket.v1.NodeState.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.NodeState
             * @static
             * @param {picket.v1.NodeState.$Properties} message NodeState message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            NodeState.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.node != null && $Object.hasOwnProperty.call(message, "node") && message.node !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.node);
                if (message.atMs != null && $Object.hasOwnProperty.call(message, "atMs") && !$Object.is(message.atMs, 0))
                    writer.uint32(/* id 2, wireType 1 =*/17).double(message.atMs);
                if (message.digest != null && $Object.hasOwnProperty.call(message, "digest") && !$Object.is(message.digest, 0))
                    writer.uint32(/* id 3, wireType 1 =*/25).double(message.digest);
                if (message.labels != null && $Object.hasOwnProperty.call(message, "labels"))
                    for (let keys = $Object.keys(message.labels), i = 0; i < keys.length; ++i)
                        writer.uint32(/* id 4, wireType 2 =*/34).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.labels[keys[i]]).ldelim();
                if (message.trueConditions != null && message.trueConditions.length)
                    for (let i = 0; i < message.trueConditions.length; ++i)
                        writer.uint32(/* id 5, wireType 2 =*/42).string(message.trueConditions[i]);
                if (message.falseConditions != null && message.falseConditions.length)
                    for (let i = 0; i < message.falseConditions.length; ++i)
                        writer.uint32(/* id 6, wireType 2 =*/50).string(message.falseConditions[i]);
                if (message.unknownConditions != null && message.unknownConditions.length)
                    for (let i = 0; i < message.unknownConditions.length; ++i)
                        writer.uint32(/* id 7, wireType 2 =*/58).string(message.unknownConditions[i]);
                if (message.isLeaving != null && $Object.hasOwnProperty.call(message, "isLeaving") && message.isLeaving !== false)
                    writer.uint32(/* id 8, wireType 0 =*/64).bool(message.isLeaving);
                if (message.isGone != null && $Object.hasOwnProperty.call(message, "isGone") && message.isGone !== false)
                    writer.uint32(/* id 9, wireType 0 =*/72).bool(message.isGone);
                if (message.gapSinceMs != null && $Object.hasOwnProperty.call(message, "gapSinceMs") && !$Object.is(message.gapSinceMs, 0))
                    writer.uint32(/* id 10, wireType 1 =*/81).double(message.gapSinceMs);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a NodeState message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.NodeState
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.NodeState & picket.v1.NodeState.$Shape} NodeState
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            NodeState.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, key, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.NodeState();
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
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.atMs = value;
                            else
                                delete message.atMs;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.digest = value;
                            else
                                delete message.digest;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if (message.labels === $util.emptyObject)
                                message.labels = {};
                            let end2 = reader.size() + reader.pos;
                            if (end2 > reader.len)
                                throw $RangeError("index out of range");
                            reader.len = end2;
                            key = "";
                            value = "";
                            while (reader.pos < end2) {
                                let tag2 = reader.tag();
                                wireType = tag2 & 7;
                                switch (tag2 >>>= 3) {
                                case 1:
                                    if (wireType !== 2)
                                        break;
                                    key = reader.stringVerify();
                                    continue;
                                case 2:
                                    if (wireType !== 2)
                                        break;
                                    value = reader.stringVerify();
                                    continue;
                                }
                                reader.skipType(wireType, _depth, tag2);
                            }
                            if (reader.pos !== end2)
                                throw $RangeError("index out of range");
                            reader.len = end;
                            if (key === "__proto__")
                                $util.makeProp(message.labels, key);
                            message.labels[key] = value;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if (!(message.trueConditions && message.trueConditions.length))
                                message.trueConditions = [];
                            message.trueConditions.push(reader.stringVerify());
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            if (!(message.falseConditions && message.falseConditions.length))
                                message.falseConditions = [];
                            message.falseConditions.push(reader.stringVerify());
                            continue;
                        }
                    case 7: {
                            if (wireType !== 2)
                                break;
                            if (!(message.unknownConditions && message.unknownConditions.length))
                                message.unknownConditions = [];
                            message.unknownConditions.push(reader.stringVerify());
                            continue;
                        }
                    case 8: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.isLeaving = value;
                            else
                                delete message.isLeaving;
                            continue;
                        }
                    case 9: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.isGone = value;
                            else
                                delete message.isGone;
                            continue;
                        }
                    case 10: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.gapSinceMs = value;
                            else
                                delete message.gapSinceMs;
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

            return NodeState;
        })();

        v1.UsageSample = (function() {

            /**
             * Properties of a UsageSample.
             * @typedef {Object} picket.v1.UsageSample.$Properties
             * @property {number} [atMs] UsageSample atMs
             * @property {Array.<number>} [nodes] UsageSample nodes
             * @property {Array.<number>} [values] UsageSample values
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a UsageSample.
             * @memberof picket.v1
             * @interface IUsageSample
             * @augments picket.v1.UsageSample.$Properties
             * @deprecated Use picket.v1.UsageSample.$Properties instead.
             */

            /**
             * Shape of a UsageSample.
             * @typedef {picket.v1.UsageSample.$Properties} picket.v1.UsageSample.$Shape
             */

            /**
             * Constructs a new UsageSample.
             * @memberof picket.v1
             * @classdesc Represents a UsageSample.
             * @constructor
             * @param {picket.v1.UsageSample.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const UsageSample = function (properties) {
                this.nodes = [];
                this.values = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * UsageSample atMs.
             * @member {number} atMs
             * @memberof picket.v1.UsageSample
             * @instance
             */
            UsageSample.prototype.atMs = 0;

            /**
             * UsageSample nodes.
             * @member {Array.<number>} nodes
             * @memberof picket.v1.UsageSample
             * @instance
             */
            UsageSample.prototype.nodes = $util.emptyArray;

            /**
             * UsageSample values.
             * @member {Array.<number>} values
             * @memberof picket.v1.UsageSample
             * @instance
             */
            UsageSample.prototype.values = $util.emptyArray;

            /**
             * Encodes the specified UsageSample message. Does not implicitly {@link picket.v1.UsageSample.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.UsageSample
             * @static
             * @param {picket.v1.UsageSample.$Properties} message UsageSample message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            UsageSample.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.atMs != null && $Object.hasOwnProperty.call(message, "atMs") && !$Object.is(message.atMs, 0))
                    writer.uint32(/* id 1, wireType 1 =*/9).double(message.atMs);
                if (message.nodes != null && message.nodes.length)
                    writer.uint32(/* id 2, wireType 2 =*/18).doubles(message.nodes);
                if (message.values != null && message.values.length)
                    writer.uint32(/* id 3, wireType 2 =*/26).floats(message.values);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a UsageSample message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.UsageSample
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.UsageSample & picket.v1.UsageSample.$Shape} UsageSample
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            UsageSample.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.UsageSample();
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
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.atMs = value;
                            else
                                delete message.atMs;
                            continue;
                        }
                    case 2: {
                            if (wireType === 2) {
                                if (!(message.nodes && message.nodes.length))
                                    message.nodes = [];
                                reader.doubles(message.nodes);
                                continue;
                            }
                            if (wireType !== 1)
                                break;
                            if (!(message.nodes && message.nodes.length))
                                message.nodes = [];
                            message.nodes.push(reader.double());
                            continue;
                        }
                    case 3: {
                            if (wireType === 2) {
                                if (!(message.values && message.values.length))
                                    message.values = [];
                                reader.floats(message.values);
                                continue;
                            }
                            if (wireType !== 5)
                                break;
                            if (!(message.values && message.values.length))
                                message.values = [];
                            message.values.push(reader.float());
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

            return UsageSample;
        })();

        v1.MaintenanceRow = (function() {

            /**
             * Properties of a MaintenanceRow.
             * @typedef {Object} picket.v1.MaintenanceRow.$Properties
             * @property {string} [window] MaintenanceRow window
             * @property {number} [untilMs] MaintenanceRow untilMs
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a MaintenanceRow.
             * @memberof picket.v1
             * @interface IMaintenanceRow
             * @augments picket.v1.MaintenanceRow.$Properties
             * @deprecated Use picket.v1.MaintenanceRow.$Properties instead.
             */

            /**
             * Shape of a MaintenanceRow.
             * @typedef {picket.v1.MaintenanceRow.$Properties} picket.v1.MaintenanceRow.$Shape
             */

            /**
             * Constructs a new MaintenanceRow.
             * @memberof picket.v1
             * @classdesc Represents a MaintenanceRow.
             * @constructor
             * @param {picket.v1.MaintenanceRow.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const MaintenanceRow = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * MaintenanceRow window.
             * @member {string} window
             * @memberof picket.v1.MaintenanceRow
             * @instance
             */
            MaintenanceRow.prototype.window = "";

            /**
             * MaintenanceRow untilMs.
             * @member {number} untilMs
             * @memberof picket.v1.MaintenanceRow
             * @instance
             */
            MaintenanceRow.prototype.untilMs = 0;

            /**
             * Encodes the specified MaintenanceRow message. Does not implicitly {@link picket.v1.MaintenanceRow.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.MaintenanceRow
             * @static
             * @param {picket.v1.MaintenanceRow.$Properties} message MaintenanceRow message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            MaintenanceRow.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.window != null && $Object.hasOwnProperty.call(message, "window") && message.window !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.window);
                if (message.untilMs != null && $Object.hasOwnProperty.call(message, "untilMs") && !$Object.is(message.untilMs, 0))
                    writer.uint32(/* id 2, wireType 1 =*/17).double(message.untilMs);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a MaintenanceRow message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.MaintenanceRow
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.MaintenanceRow & picket.v1.MaintenanceRow.$Shape} MaintenanceRow
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            MaintenanceRow.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.MaintenanceRow();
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
                                message.window = value;
                            else
                                delete message.window;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.untilMs = value;
                            else
                                delete message.untilMs;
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

            return MaintenanceRow;
        })();

        v1.RecorderRow = (function() {

            /**
             * Properties of a RecorderRow.
             * @typedef {Object} picket.v1.RecorderRow.$Properties
             * @property {picket.v1.Delivery.$Properties} [delivery] RecorderRow delivery
             * @property {picket.v1.NodeTaints.$Properties} [taints] RecorderRow taints
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a RecorderRow.
             * @memberof picket.v1
             * @interface IRecorderRow
             * @augments picket.v1.RecorderRow.$Properties
             * @deprecated Use picket.v1.RecorderRow.$Properties instead.
             */

            /**
             * Shape of a RecorderRow.
             * @typedef {picket.v1.RecorderRow.$Properties} picket.v1.RecorderRow.$Shape
             */

            /**
             * Constructs a new RecorderRow.
             * @memberof picket.v1
             * @classdesc Represents a RecorderRow.
             * @constructor
             * @param {picket.v1.RecorderRow.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const RecorderRow = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * RecorderRow delivery.
             * @member {picket.v1.Delivery} delivery
             * @memberof picket.v1.RecorderRow
             * @instance
             */
            RecorderRow.prototype.delivery = null;

            /**
             * RecorderRow taints.
             * @member {picket.v1.NodeTaints} taints
             * @memberof picket.v1.RecorderRow
             * @instance
             */
            RecorderRow.prototype.taints = null;

            /**
             * Encodes the specified RecorderRow message. Does not implicitly {@link picket.v1.RecorderRow.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.RecorderRow
             * @static
             * @param {picket.v1.RecorderRow.$Properties} message RecorderRow message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            RecorderRow.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.delivery != null && $Object.hasOwnProperty.call(message, "delivery"))
                    $root.picket.v1.Delivery.encode(message.delivery, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                if (message.taints != null && $Object.hasOwnProperty.call(message, "taints"))
                    $root.picket.v1.NodeTaints.encode(message.taints, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a RecorderRow message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.RecorderRow
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.RecorderRow & picket.v1.RecorderRow.$Shape} RecorderRow
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            RecorderRow.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.RecorderRow();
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
                            message.delivery = $root.picket.v1.Delivery.decode(reader, reader.size(), $undefined, _depth + 1, message.delivery);
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            message.taints = $root.picket.v1.NodeTaints.decode(reader, reader.size(), $undefined, _depth + 1, message.taints);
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

            return RecorderRow;
        })();

        v1.NodeTaints = (function() {

            /**
             * Properties of a NodeTaints.
             * @typedef {Object} picket.v1.NodeTaints.$Properties
             * @property {string} [node] NodeTaints node
             * @property {Array.<string>} [taints] NodeTaints taints
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a NodeTaints.
             * @memberof picket.v1
             * @interface INodeTaints
             * @augments picket.v1.NodeTaints.$Properties
             * @deprecated Use picket.v1.NodeTaints.$Properties instead.
             */

            /**
             * Shape of a NodeTaints.
             * @typedef {picket.v1.NodeTaints.$Properties} picket.v1.NodeTaints.$Shape
             */

            /**
             * Constructs a new NodeTaints.
             * @memberof picket.v1
             * @classdesc Represents a NodeTaints.
             * @constructor
             * @param {picket.v1.NodeTaints.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const NodeTaints = function (properties) {
                this.taints = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * NodeTaints node.
             * @member {string} node
             * @memberof picket.v1.NodeTaints
             * @instance
             */
            NodeTaints.prototype.node = "";

            /**
             * NodeTaints taints.
             * @member {Array.<string>} taints
             * @memberof picket.v1.NodeTaints
             * @instance
             */
            NodeTaints.prototype.taints = $util.emptyArray;

            /**
             * Encodes the specified NodeTaints message. Does not implicitly {@link picket.v1.NodeTaints.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.NodeTaints
             * @static
             * @param {picket.v1.NodeTaints.$Properties} message NodeTaints message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            NodeTaints.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.node != null && $Object.hasOwnProperty.call(message, "node") && message.node !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.node);
                if (message.taints != null && message.taints.length)
                    for (let i = 0; i < message.taints.length; ++i)
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.taints[i]);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a NodeTaints message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.NodeTaints
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.NodeTaints & picket.v1.NodeTaints.$Shape} NodeTaints
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            NodeTaints.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.NodeTaints();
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
                            if (!(message.taints && message.taints.length))
                                message.taints = [];
                            message.taints.push(reader.stringVerify());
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

            return NodeTaints;
        })();

        v1.Delivery = (function() {

            /**
             * Properties of a Delivery.
             * @typedef {Object} picket.v1.Delivery.$Properties
             * @property {string} [receiver] Delivery receiver
             * @property {picket.v1.Notice.$Properties} [firing] Delivery firing
             * @property {boolean} [isFiringSent] Delivery isFiringSent
             * @property {picket.v1.Notice.$Properties} [resolved] Delivery resolved
             * @property {number} [queuedMs] Delivery queuedMs
             * @property {picket.v1.Notice.$Properties} [superseded] Delivery superseded
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Delivery.
             * @memberof picket.v1
             * @interface IDelivery
             * @augments picket.v1.Delivery.$Properties
             * @deprecated Use picket.v1.Delivery.$Properties instead.
             */

            /**
             * Shape of a Delivery.
             * @typedef {picket.v1.Delivery.$Properties} picket.v1.Delivery.$Shape
             */

            /**
             * Constructs a new Delivery.
             * @memberof picket.v1
             * @classdesc Represents a Delivery.
             * @constructor
             * @param {picket.v1.Delivery.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Delivery = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Delivery receiver.
             * @member {string} receiver
             * @memberof picket.v1.Delivery
             * @instance
             */
            Delivery.prototype.receiver = "";

            /**
             * Delivery firing.
             * @member {picket.v1.Notice} firing
             * @memberof picket.v1.Delivery
             * @instance
             */
            Delivery.prototype.firing = null;

            /**
             * Delivery isFiringSent.
             * @member {boolean} isFiringSent
             * @memberof picket.v1.Delivery
             * @instance
             */
            Delivery.prototype.isFiringSent = false;

            /**
             * Delivery resolved.
             * @member {picket.v1.Notice} resolved
             * @memberof picket.v1.Delivery
             * @instance
             */
            Delivery.prototype.resolved = null;

            /**
             * Delivery queuedMs.
             * @member {number} queuedMs
             * @memberof picket.v1.Delivery
             * @instance
             */
            Delivery.prototype.queuedMs = 0;

            /**
             * Delivery superseded.
             * @member {picket.v1.Notice} superseded
             * @memberof picket.v1.Delivery
             * @instance
             */
            Delivery.prototype.superseded = null;

            /**
             * Encodes the specified Delivery message. Does not implicitly {@link picket.v1.Delivery.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Delivery
             * @static
             * @param {picket.v1.Delivery.$Properties} message Delivery message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Delivery.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.receiver != null && $Object.hasOwnProperty.call(message, "receiver") && message.receiver !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.receiver);
                if (message.firing != null && $Object.hasOwnProperty.call(message, "firing"))
                    $root.picket.v1.Notice.encode(message.firing, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.isFiringSent != null && $Object.hasOwnProperty.call(message, "isFiringSent") && message.isFiringSent !== false)
                    writer.uint32(/* id 3, wireType 0 =*/24).bool(message.isFiringSent);
                if (message.resolved != null && $Object.hasOwnProperty.call(message, "resolved"))
                    $root.picket.v1.Notice.encode(message.resolved, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                if (message.queuedMs != null && $Object.hasOwnProperty.call(message, "queuedMs") && !$Object.is(message.queuedMs, 0))
                    writer.uint32(/* id 5, wireType 1 =*/41).double(message.queuedMs);
                if (message.superseded != null && $Object.hasOwnProperty.call(message, "superseded"))
                    $root.picket.v1.Notice.encode(message.superseded, writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Delivery message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Delivery
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Delivery & picket.v1.Delivery.$Shape} Delivery
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Delivery.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.Delivery();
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
                                message.receiver = value;
                            else
                                delete message.receiver;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            message.firing = $root.picket.v1.Notice.decode(reader, reader.size(), $undefined, _depth + 1, message.firing);
                            continue;
                        }
                    case 3: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.isFiringSent = value;
                            else
                                delete message.isFiringSent;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            message.resolved = $root.picket.v1.Notice.decode(reader, reader.size(), $undefined, _depth + 1, message.resolved);
                            continue;
                        }
                    case 5: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.queuedMs = value;
                            else
                                delete message.queuedMs;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            message.superseded = $root.picket.v1.Notice.decode(reader, reader.size(), $undefined, _depth + 1, message.superseded);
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

            return Delivery;
        })();

        v1.Notice = (function() {

            /**
             * Properties of a Notice.
             * @typedef {Object} picket.v1.Notice.$Properties
             * @property {string} [key] Notice key
             * @property {string} [name] Notice name
             * @property {string} [severity] Notice severity
             * @property {string} [summary] Notice summary
             * @property {Array.<string>} [details] Notice details
             * @property {Array.<string>} [targets] Notice targets
             * @property {number} [targetCount] Notice targetCount
             * @property {string} [link] Notice link
             * @property {Object.<string,string>} [labels] Notice labels
             * @property {number} [startMs] Notice startMs
             * @property {number} [endMs] Notice endMs
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Notice.
             * @memberof picket.v1
             * @interface INotice
             * @augments picket.v1.Notice.$Properties
             * @deprecated Use picket.v1.Notice.$Properties instead.
             */

            /**
             * Shape of a Notice.
             * @typedef {picket.v1.Notice.$Properties} picket.v1.Notice.$Shape
             */

            /**
             * Constructs a new Notice.
             * @memberof picket.v1
             * @classdesc Represents a Notice.
             * @constructor
             * @param {picket.v1.Notice.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Notice = function (properties) {
                this.details = [];
                this.targets = [];
                this.labels = {};
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Notice key.
             * @member {string} key
             * @memberof picket.v1.Notice
             * @instance
             */
            Notice.prototype.key = "";

            /**
             * Notice name.
             * @member {string} name
             * @memberof picket.v1.Notice
             * @instance
             */
            Notice.prototype.name = "";

            /**
             * Notice severity.
             * @member {string} severity
             * @memberof picket.v1.Notice
             * @instance
             */
            Notice.prototype.severity = "";

            /**
             * Notice summary.
             * @member {string} summary
             * @memberof picket.v1.Notice
             * @instance
             */
            Notice.prototype.summary = "";

            /**
             * Notice details.
             * @member {Array.<string>} details
             * @memberof picket.v1.Notice
             * @instance
             */
            Notice.prototype.details = $util.emptyArray;

            /**
             * Notice targets.
             * @member {Array.<string>} targets
             * @memberof picket.v1.Notice
             * @instance
             */
            Notice.prototype.targets = $util.emptyArray;

            /**
             * Notice targetCount.
             * @member {number} targetCount
             * @memberof picket.v1.Notice
             * @instance
             */
            Notice.prototype.targetCount = 0;

            /**
             * Notice link.
             * @member {string} link
             * @memberof picket.v1.Notice
             * @instance
             */
            Notice.prototype.link = "";

            /**
             * Notice labels.
             * @member {Object.<string,string>} labels
             * @memberof picket.v1.Notice
             * @instance
             */
            Notice.prototype.labels = $util.emptyObject;

            /**
             * Notice startMs.
             * @member {number} startMs
             * @memberof picket.v1.Notice
             * @instance
             */
            Notice.prototype.startMs = 0;

            /**
             * Notice endMs.
             * @member {number} endMs
             * @memberof picket.v1.Notice
             * @instance
             */
            Notice.prototype.endMs = 0;

            /**
             * Encodes the specified Notice message. Does not implicitly {@link picket.v1.Notice.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Notice
             * @static
             * @param {picket.v1.Notice.$Properties} message Notice message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Notice.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.key != null && $Object.hasOwnProperty.call(message, "key") && message.key !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.key);
                if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.name);
                if (message.severity != null && $Object.hasOwnProperty.call(message, "severity") && message.severity !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.severity);
                if (message.summary != null && $Object.hasOwnProperty.call(message, "summary") && message.summary !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.summary);
                if (message.details != null && message.details.length)
                    for (let i = 0; i < message.details.length; ++i)
                        writer.uint32(/* id 5, wireType 2 =*/42).string(message.details[i]);
                if (message.targets != null && message.targets.length)
                    for (let i = 0; i < message.targets.length; ++i)
                        writer.uint32(/* id 6, wireType 2 =*/50).string(message.targets[i]);
                if (message.targetCount != null && $Object.hasOwnProperty.call(message, "targetCount") && message.targetCount !== 0)
                    writer.uint32(/* id 7, wireType 0 =*/56).uint32(message.targetCount);
                if (message.link != null && $Object.hasOwnProperty.call(message, "link") && message.link !== "")
                    writer.uint32(/* id 8, wireType 2 =*/66).string(message.link);
                if (message.labels != null && $Object.hasOwnProperty.call(message, "labels"))
                    for (let keys = $Object.keys(message.labels), i = 0; i < keys.length; ++i)
                        writer.uint32(/* id 9, wireType 2 =*/74).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.labels[keys[i]]).ldelim();
                if (message.startMs != null && $Object.hasOwnProperty.call(message, "startMs") && !$Object.is(message.startMs, 0))
                    writer.uint32(/* id 10, wireType 1 =*/81).double(message.startMs);
                if (message.endMs != null && $Object.hasOwnProperty.call(message, "endMs") && !$Object.is(message.endMs, 0))
                    writer.uint32(/* id 11, wireType 1 =*/89).double(message.endMs);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Notice message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Notice
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Notice & picket.v1.Notice.$Shape} Notice
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Notice.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, key, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Notice();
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
                                message.key = value;
                            else
                                delete message.key;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.name = value;
                            else
                                delete message.name;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.severity = value;
                            else
                                delete message.severity;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.summary = value;
                            else
                                delete message.summary;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if (!(message.details && message.details.length))
                                message.details = [];
                            message.details.push(reader.stringVerify());
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            if (!(message.targets && message.targets.length))
                                message.targets = [];
                            message.targets.push(reader.stringVerify());
                            continue;
                        }
                    case 7: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.targetCount = value;
                            else
                                delete message.targetCount;
                            continue;
                        }
                    case 8: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.link = value;
                            else
                                delete message.link;
                            continue;
                        }
                    case 9: {
                            if (wireType !== 2)
                                break;
                            if (message.labels === $util.emptyObject)
                                message.labels = {};
                            let end2 = reader.size() + reader.pos;
                            if (end2 > reader.len)
                                throw $RangeError("index out of range");
                            reader.len = end2;
                            key = "";
                            value = "";
                            while (reader.pos < end2) {
                                let tag2 = reader.tag();
                                wireType = tag2 & 7;
                                switch (tag2 >>>= 3) {
                                case 1:
                                    if (wireType !== 2)
                                        break;
                                    key = reader.stringVerify();
                                    continue;
                                case 2:
                                    if (wireType !== 2)
                                        break;
                                    value = reader.stringVerify();
                                    continue;
                                }
                                reader.skipType(wireType, _depth, tag2);
                            }
                            if (reader.pos !== end2)
                                throw $RangeError("index out of range");
                            reader.len = end;
                            if (key === "__proto__")
                                $util.makeProp(message.labels, key);
                            message.labels[key] = value;
                            continue;
                        }
                    case 10: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.startMs = value;
                            else
                                delete message.startMs;
                            continue;
                        }
                    case 11: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.endMs = value;
                            else
                                delete message.endMs;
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

            return Notice;
        })();

        v1.Question = (function() {

            /**
             * Properties of a Question.
             * @typedef {Object} picket.v1.Question.$Properties
             * @property {picket.v1.CausesQuestion.$Properties} [causes] Question causes
             * @property {boolean} [outlook] Question outlook
             * @property {boolean} [usage] Question usage
             * @property {picket.v1.NodeStatesQuestion.$Properties} [nodeStates] Question nodeStates
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Question.
             * @memberof picket.v1
             * @interface IQuestion
             * @augments picket.v1.Question.$Properties
             * @deprecated Use picket.v1.Question.$Properties instead.
             */

            /**
             * Shape of a Question.
             * @typedef {picket.v1.Question.$Properties} picket.v1.Question.$Shape
             */

            /**
             * Constructs a new Question.
             * @memberof picket.v1
             * @classdesc Represents a Question.
             * @constructor
             * @param {picket.v1.Question.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Question = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Question causes.
             * @member {picket.v1.CausesQuestion} causes
             * @memberof picket.v1.Question
             * @instance
             */
            Question.prototype.causes = null;

            /**
             * Question outlook.
             * @member {boolean} outlook
             * @memberof picket.v1.Question
             * @instance
             */
            Question.prototype.outlook = false;

            /**
             * Question usage.
             * @member {boolean} usage
             * @memberof picket.v1.Question
             * @instance
             */
            Question.prototype.usage = false;

            /**
             * Question nodeStates.
             * @member {picket.v1.NodeStatesQuestion} nodeStates
             * @memberof picket.v1.Question
             * @instance
             */
            Question.prototype.nodeStates = null;

            /**
             * Encodes the specified Question message. Does not implicitly {@link picket.v1.Question.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Question
             * @static
             * @param {picket.v1.Question.$Properties} message Question message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Question.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.causes != null && $Object.hasOwnProperty.call(message, "causes"))
                    $root.picket.v1.CausesQuestion.encode(message.causes, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                if (message.outlook != null && $Object.hasOwnProperty.call(message, "outlook") && message.outlook !== false)
                    writer.uint32(/* id 2, wireType 0 =*/16).bool(message.outlook);
                if (message.usage != null && $Object.hasOwnProperty.call(message, "usage") && message.usage !== false)
                    writer.uint32(/* id 3, wireType 0 =*/24).bool(message.usage);
                if (message.nodeStates != null && $Object.hasOwnProperty.call(message, "nodeStates"))
                    $root.picket.v1.NodeStatesQuestion.encode(message.nodeStates, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Question message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Question
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Question & picket.v1.Question.$Shape} Question
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Question.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.Question();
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
                            message.causes = $root.picket.v1.CausesQuestion.decode(reader, reader.size(), $undefined, _depth + 1, message.causes);
                            continue;
                        }
                    case 2: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.outlook = value;
                            else
                                delete message.outlook;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.usage = value;
                            else
                                delete message.usage;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            message.nodeStates = $root.picket.v1.NodeStatesQuestion.decode(reader, reader.size(), $undefined, _depth + 1, message.nodeStates);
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

            return Question;
        })();

        v1.NodeStatesQuestion = (function() {

            /**
             * Properties of a NodeStatesQuestion.
             * @typedef {Object} picket.v1.NodeStatesQuestion.$Properties
             * @property {Array.<number>} [known] NodeStatesQuestion known
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a NodeStatesQuestion.
             * @memberof picket.v1
             * @interface INodeStatesQuestion
             * @augments picket.v1.NodeStatesQuestion.$Properties
             * @deprecated Use picket.v1.NodeStatesQuestion.$Properties instead.
             */

            /**
             * Shape of a NodeStatesQuestion.
             * @typedef {picket.v1.NodeStatesQuestion.$Properties} picket.v1.NodeStatesQuestion.$Shape
             */

            /**
             * Constructs a new NodeStatesQuestion.
             * @memberof picket.v1
             * @classdesc Represents a NodeStatesQuestion.
             * @constructor
             * @param {picket.v1.NodeStatesQuestion.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const NodeStatesQuestion = function (properties) {
                this.known = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * NodeStatesQuestion known.
             * @member {Array.<number>} known
             * @memberof picket.v1.NodeStatesQuestion
             * @instance
             */
            NodeStatesQuestion.prototype.known = $util.emptyArray;

            /**
             * Encodes the specified NodeStatesQuestion message. Does not implicitly {@link picket.v1.NodeStatesQuestion.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.NodeStatesQuestion
             * @static
             * @param {picket.v1.NodeStatesQuestion.$Properties} message NodeStatesQuestion message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            NodeStatesQuestion.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.known != null && message.known.length)
                    writer.uint32(/* id 1, wireType 2 =*/10).doubles(message.known);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a NodeStatesQuestion message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.NodeStatesQuestion
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.NodeStatesQuestion & picket.v1.NodeStatesQuestion.$Shape} NodeStatesQuestion
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            NodeStatesQuestion.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.NodeStatesQuestion();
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
                            if (wireType === 2) {
                                if (!(message.known && message.known.length))
                                    message.known = [];
                                reader.doubles(message.known);
                                continue;
                            }
                            if (wireType !== 1)
                                break;
                            if (!(message.known && message.known.length))
                                message.known = [];
                            message.known.push(reader.double());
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

            return NodeStatesQuestion;
        })();

        v1.NodeStatesAnswer = (function() {

            /**
             * Properties of a NodeStatesAnswer.
             * @typedef {Object} picket.v1.NodeStatesAnswer.$Properties
             * @property {Array.<picket.v1.NodeState.$Properties>} [states] NodeStatesAnswer states
             * @property {boolean} [hasMore] NodeStatesAnswer hasMore
             * @property {Array.<number>} [outdated] NodeStatesAnswer outdated
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a NodeStatesAnswer.
             * @memberof picket.v1
             * @interface INodeStatesAnswer
             * @augments picket.v1.NodeStatesAnswer.$Properties
             * @deprecated Use picket.v1.NodeStatesAnswer.$Properties instead.
             */

            /**
             * Shape of a NodeStatesAnswer.
             * @typedef {picket.v1.NodeStatesAnswer.$Properties} picket.v1.NodeStatesAnswer.$Shape
             */

            /**
             * Constructs a new NodeStatesAnswer.
             * @memberof picket.v1
             * @classdesc Represents a NodeStatesAnswer.
             * @constructor
             * @param {picket.v1.NodeStatesAnswer.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const NodeStatesAnswer = function (properties) {
                this.states = [];
                this.outdated = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * NodeStatesAnswer states.
             * @member {Array.<picket.v1.NodeState>} states
             * @memberof picket.v1.NodeStatesAnswer
             * @instance
             */
            NodeStatesAnswer.prototype.states = $util.emptyArray;

            /**
             * NodeStatesAnswer hasMore.
             * @member {boolean} hasMore
             * @memberof picket.v1.NodeStatesAnswer
             * @instance
             */
            NodeStatesAnswer.prototype.hasMore = false;

            /**
             * NodeStatesAnswer outdated.
             * @member {Array.<number>} outdated
             * @memberof picket.v1.NodeStatesAnswer
             * @instance
             */
            NodeStatesAnswer.prototype.outdated = $util.emptyArray;

            /**
             * Encodes the specified NodeStatesAnswer message. Does not implicitly {@link picket.v1.NodeStatesAnswer.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.NodeStatesAnswer
             * @static
             * @param {picket.v1.NodeStatesAnswer.$Properties} message NodeStatesAnswer message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            NodeStatesAnswer.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.states != null && message.states.length)
                    for (let i = 0; i < message.states.length; ++i)
                        $root.picket.v1.NodeState.encode(message.states[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                if (message.hasMore != null && $Object.hasOwnProperty.call(message, "hasMore") && message.hasMore !== false)
                    writer.uint32(/* id 2, wireType 0 =*/16).bool(message.hasMore);
                if (message.outdated != null && message.outdated.length)
                    writer.uint32(/* id 3, wireType 2 =*/26).doubles(message.outdated);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a NodeStatesAnswer message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.NodeStatesAnswer
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.NodeStatesAnswer & picket.v1.NodeStatesAnswer.$Shape} NodeStatesAnswer
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            NodeStatesAnswer.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.NodeStatesAnswer();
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
                            if (!(message.states && message.states.length))
                                message.states = [];
                            message.states.push($root.picket.v1.NodeState.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 2: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.hasMore = value;
                            else
                                delete message.hasMore;
                            continue;
                        }
                    case 3: {
                            if (wireType === 2) {
                                if (!(message.outdated && message.outdated.length))
                                    message.outdated = [];
                                reader.doubles(message.outdated);
                                continue;
                            }
                            if (wireType !== 1)
                                break;
                            if (!(message.outdated && message.outdated.length))
                                message.outdated = [];
                            message.outdated.push(reader.double());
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

            return NodeStatesAnswer;
        })();

        v1.CausesQuestion = (function() {

            /**
             * Properties of a CausesQuestion.
             * @typedef {Object} picket.v1.CausesQuestion.$Properties
             * @property {Array.<string>} [checks] CausesQuestion checks
             * @property {Array.<number>} [sinceMs] CausesQuestion sinceMs
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a CausesQuestion.
             * @memberof picket.v1
             * @interface ICausesQuestion
             * @augments picket.v1.CausesQuestion.$Properties
             * @deprecated Use picket.v1.CausesQuestion.$Properties instead.
             */

            /**
             * Shape of a CausesQuestion.
             * @typedef {picket.v1.CausesQuestion.$Properties} picket.v1.CausesQuestion.$Shape
             */

            /**
             * Constructs a new CausesQuestion.
             * @memberof picket.v1
             * @classdesc Represents a CausesQuestion.
             * @constructor
             * @param {picket.v1.CausesQuestion.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const CausesQuestion = function (properties) {
                this.checks = [];
                this.sinceMs = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * CausesQuestion checks.
             * @member {Array.<string>} checks
             * @memberof picket.v1.CausesQuestion
             * @instance
             */
            CausesQuestion.prototype.checks = $util.emptyArray;

            /**
             * CausesQuestion sinceMs.
             * @member {Array.<number>} sinceMs
             * @memberof picket.v1.CausesQuestion
             * @instance
             */
            CausesQuestion.prototype.sinceMs = $util.emptyArray;

            /**
             * Encodes the specified CausesQuestion message. Does not implicitly {@link picket.v1.CausesQuestion.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.CausesQuestion
             * @static
             * @param {picket.v1.CausesQuestion.$Properties} message CausesQuestion message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            CausesQuestion.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.checks != null && message.checks.length)
                    for (let i = 0; i < message.checks.length; ++i)
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.checks[i]);
                if (message.sinceMs != null && message.sinceMs.length)
                    writer.uint32(/* id 2, wireType 2 =*/18).doubles(message.sinceMs);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a CausesQuestion message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.CausesQuestion
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.CausesQuestion & picket.v1.CausesQuestion.$Shape} CausesQuestion
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            CausesQuestion.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.CausesQuestion();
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
                            if (!(message.checks && message.checks.length))
                                message.checks = [];
                            message.checks.push(reader.stringVerify());
                            continue;
                        }
                    case 2: {
                            if (wireType === 2) {
                                if (!(message.sinceMs && message.sinceMs.length))
                                    message.sinceMs = [];
                                reader.doubles(message.sinceMs);
                                continue;
                            }
                            if (wireType !== 1)
                                break;
                            if (!(message.sinceMs && message.sinceMs.length))
                                message.sinceMs = [];
                            message.sinceMs.push(reader.double());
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

            return CausesQuestion;
        })();

        v1.Answer = (function() {

            /**
             * Properties of an Answer.
             * @typedef {Object} picket.v1.Answer.$Properties
             * @property {string} [error] Answer error
             * @property {Array.<picket.v1.Diagnosis.$Properties>} [diagnoses] Answer diagnoses
             * @property {picket.v1.Outlook.$Properties} [outlook] Answer outlook
             * @property {picket.v1.UsageSample.$Properties} [usage] Answer usage
             * @property {picket.v1.NodeStatesAnswer.$Properties} [nodeStates] Answer nodeStates
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of an Answer.
             * @memberof picket.v1
             * @interface IAnswer
             * @augments picket.v1.Answer.$Properties
             * @deprecated Use picket.v1.Answer.$Properties instead.
             */

            /**
             * Shape of an Answer.
             * @typedef {picket.v1.Answer.$Properties} picket.v1.Answer.$Shape
             */

            /**
             * Constructs a new Answer.
             * @memberof picket.v1
             * @classdesc Represents an Answer.
             * @constructor
             * @param {picket.v1.Answer.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Answer = function (properties) {
                this.diagnoses = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Answer error.
             * @member {string} error
             * @memberof picket.v1.Answer
             * @instance
             */
            Answer.prototype.error = "";

            /**
             * Answer diagnoses.
             * @member {Array.<picket.v1.Diagnosis>} diagnoses
             * @memberof picket.v1.Answer
             * @instance
             */
            Answer.prototype.diagnoses = $util.emptyArray;

            /**
             * Answer outlook.
             * @member {picket.v1.Outlook} outlook
             * @memberof picket.v1.Answer
             * @instance
             */
            Answer.prototype.outlook = null;

            /**
             * Answer usage.
             * @member {picket.v1.UsageSample} usage
             * @memberof picket.v1.Answer
             * @instance
             */
            Answer.prototype.usage = null;

            /**
             * Answer nodeStates.
             * @member {picket.v1.NodeStatesAnswer} nodeStates
             * @memberof picket.v1.Answer
             * @instance
             */
            Answer.prototype.nodeStates = null;

            /**
             * Encodes the specified Answer message. Does not implicitly {@link picket.v1.Answer.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Answer
             * @static
             * @param {picket.v1.Answer.$Properties} message Answer message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Answer.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.error != null && $Object.hasOwnProperty.call(message, "error") && message.error !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.error);
                if (message.diagnoses != null && message.diagnoses.length)
                    for (let i = 0; i < message.diagnoses.length; ++i)
                        $root.picket.v1.Diagnosis.encode(message.diagnoses[i], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.outlook != null && $Object.hasOwnProperty.call(message, "outlook"))
                    $root.picket.v1.Outlook.encode(message.outlook, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                if (message.usage != null && $Object.hasOwnProperty.call(message, "usage"))
                    $root.picket.v1.UsageSample.encode(message.usage, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                if (message.nodeStates != null && $Object.hasOwnProperty.call(message, "nodeStates"))
                    $root.picket.v1.NodeStatesAnswer.encode(message.nodeStates, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes an Answer message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Answer
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Answer & picket.v1.Answer.$Shape} Answer
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Answer.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.Answer();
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
                                message.error = value;
                            else
                                delete message.error;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if (!(message.diagnoses && message.diagnoses.length))
                                message.diagnoses = [];
                            message.diagnoses.push($root.picket.v1.Diagnosis.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            message.outlook = $root.picket.v1.Outlook.decode(reader, reader.size(), $undefined, _depth + 1, message.outlook);
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            message.usage = $root.picket.v1.UsageSample.decode(reader, reader.size(), $undefined, _depth + 1, message.usage);
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            message.nodeStates = $root.picket.v1.NodeStatesAnswer.decode(reader, reader.size(), $undefined, _depth + 1, message.nodeStates);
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

            return Answer;
        })();

        v1.Diagnosis = (function() {

            /**
             * Properties of a Diagnosis.
             * @typedef {Object} picket.v1.Diagnosis.$Properties
             * @property {string} [check] Diagnosis check
             * @property {picket.v1.Cause.$Properties} [cause] Diagnosis cause
             * @property {Array.<picket.v1.Fact.$Properties>} [facts] Diagnosis facts
             * @property {string} [route] Diagnosis route
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Diagnosis.
             * @memberof picket.v1
             * @interface IDiagnosis
             * @augments picket.v1.Diagnosis.$Properties
             * @deprecated Use picket.v1.Diagnosis.$Properties instead.
             */

            /**
             * Shape of a Diagnosis.
             * @typedef {picket.v1.Diagnosis.$Properties} picket.v1.Diagnosis.$Shape
             */

            /**
             * Constructs a new Diagnosis.
             * @memberof picket.v1
             * @classdesc Represents a Diagnosis.
             * @constructor
             * @param {picket.v1.Diagnosis.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Diagnosis = function (properties) {
                this.facts = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Diagnosis check.
             * @member {string} check
             * @memberof picket.v1.Diagnosis
             * @instance
             */
            Diagnosis.prototype.check = "";

            /**
             * Diagnosis cause.
             * @member {picket.v1.Cause} cause
             * @memberof picket.v1.Diagnosis
             * @instance
             */
            Diagnosis.prototype.cause = null;

            /**
             * Diagnosis facts.
             * @member {Array.<picket.v1.Fact>} facts
             * @memberof picket.v1.Diagnosis
             * @instance
             */
            Diagnosis.prototype.facts = $util.emptyArray;

            /**
             * Diagnosis route.
             * @member {string} route
             * @memberof picket.v1.Diagnosis
             * @instance
             */
            Diagnosis.prototype.route = "";

            /**
             * Encodes the specified Diagnosis message. Does not implicitly {@link picket.v1.Diagnosis.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Diagnosis
             * @static
             * @param {picket.v1.Diagnosis.$Properties} message Diagnosis message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Diagnosis.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.check != null && $Object.hasOwnProperty.call(message, "check") && message.check !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.check);
                if (message.cause != null && $Object.hasOwnProperty.call(message, "cause"))
                    $root.picket.v1.Cause.encode(message.cause, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.facts != null && message.facts.length)
                    for (let i = 0; i < message.facts.length; ++i)
                        $root.picket.v1.Fact.encode(message.facts[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                if (message.route != null && $Object.hasOwnProperty.call(message, "route") && message.route !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.route);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Diagnosis message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Diagnosis
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Diagnosis & picket.v1.Diagnosis.$Shape} Diagnosis
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Diagnosis.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.Diagnosis();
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
                                message.check = value;
                            else
                                delete message.check;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            message.cause = $root.picket.v1.Cause.decode(reader, reader.size(), $undefined, _depth + 1, message.cause);
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if (!(message.facts && message.facts.length))
                                message.facts = [];
                            message.facts.push($root.picket.v1.Fact.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.route = value;
                            else
                                delete message.route;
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

            return Diagnosis;
        })();

        v1.Outlook = (function() {

            /**
             * Properties of an Outlook.
             * @typedef {Object} picket.v1.Outlook.$Properties
             * @property {Array.<picket.v1.Diagnosis.$Properties>} [sickNodes] Outlook sickNodes
             * @property {Array.<string>} [silentNodes] Outlook silentNodes
             * @property {Array.<string>} [blindSpots] Outlook blindSpots
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of an Outlook.
             * @memberof picket.v1
             * @interface IOutlook
             * @augments picket.v1.Outlook.$Properties
             * @deprecated Use picket.v1.Outlook.$Properties instead.
             */

            /**
             * Shape of an Outlook.
             * @typedef {picket.v1.Outlook.$Properties} picket.v1.Outlook.$Shape
             */

            /**
             * Constructs a new Outlook.
             * @memberof picket.v1
             * @classdesc Represents an Outlook.
             * @constructor
             * @param {picket.v1.Outlook.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Outlook = function (properties) {
                this.sickNodes = [];
                this.silentNodes = [];
                this.blindSpots = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Outlook sickNodes.
             * @member {Array.<picket.v1.Diagnosis>} sickNodes
             * @memberof picket.v1.Outlook
             * @instance
             */
            Outlook.prototype.sickNodes = $util.emptyArray;

            /**
             * Outlook silentNodes.
             * @member {Array.<string>} silentNodes
             * @memberof picket.v1.Outlook
             * @instance
             */
            Outlook.prototype.silentNodes = $util.emptyArray;

            /**
             * Outlook blindSpots.
             * @member {Array.<string>} blindSpots
             * @memberof picket.v1.Outlook
             * @instance
             */
            Outlook.prototype.blindSpots = $util.emptyArray;

            /**
             * Encodes the specified Outlook message. Does not implicitly {@link picket.v1.Outlook.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Outlook
             * @static
             * @param {picket.v1.Outlook.$Properties} message Outlook message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Outlook.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.sickNodes != null && message.sickNodes.length)
                    for (let i = 0; i < message.sickNodes.length; ++i)
                        $root.picket.v1.Diagnosis.encode(message.sickNodes[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                if (message.silentNodes != null && message.silentNodes.length)
                    for (let i = 0; i < message.silentNodes.length; ++i)
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.silentNodes[i]);
                if (message.blindSpots != null && message.blindSpots.length)
                    for (let i = 0; i < message.blindSpots.length; ++i)
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.blindSpots[i]);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes an Outlook message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Outlook
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Outlook & picket.v1.Outlook.$Shape} Outlook
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Outlook.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Outlook();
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
                            if (!(message.sickNodes && message.sickNodes.length))
                                message.sickNodes = [];
                            message.sickNodes.push($root.picket.v1.Diagnosis.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if (!(message.silentNodes && message.silentNodes.length))
                                message.silentNodes = [];
                            message.silentNodes.push(reader.stringVerify());
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if (!(message.blindSpots && message.blindSpots.length))
                                message.blindSpots = [];
                            message.blindSpots.push(reader.stringVerify());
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

            return Outlook;
        })();

        v1.SampleRequest = (function() {

            /**
             * Properties of a SampleRequest.
             * @typedef {Object} picket.v1.SampleRequest.$Properties
             * @property {string} [receiver] SampleRequest receiver
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a SampleRequest.
             * @memberof picket.v1
             * @interface ISampleRequest
             * @augments picket.v1.SampleRequest.$Properties
             * @deprecated Use picket.v1.SampleRequest.$Properties instead.
             */

            /**
             * Shape of a SampleRequest.
             * @typedef {picket.v1.SampleRequest.$Properties} picket.v1.SampleRequest.$Shape
             */

            /**
             * Constructs a new SampleRequest.
             * @memberof picket.v1
             * @classdesc Represents a SampleRequest.
             * @constructor
             * @param {picket.v1.SampleRequest.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const SampleRequest = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * SampleRequest receiver.
             * @member {string} receiver
             * @memberof picket.v1.SampleRequest
             * @instance
             */
            SampleRequest.prototype.receiver = "";

            /**
             * Encodes the specified SampleRequest message. Does not implicitly {@link picket.v1.SampleRequest.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.SampleRequest
             * @static
             * @param {picket.v1.SampleRequest.$Properties} message SampleRequest message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            SampleRequest.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.receiver != null && $Object.hasOwnProperty.call(message, "receiver") && message.receiver !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.receiver);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a SampleRequest message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.SampleRequest
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.SampleRequest & picket.v1.SampleRequest.$Shape} SampleRequest
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            SampleRequest.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.SampleRequest();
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
                                message.receiver = value;
                            else
                                delete message.receiver;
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

            return SampleRequest;
        })();

        v1.SampleReply = (function() {

            /**
             * Properties of a SampleReply.
             * @typedef {Object} picket.v1.SampleReply.$Properties
             * @property {string} [receiver] SampleReply receiver
             * @property {string} [error] SampleReply error
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a SampleReply.
             * @memberof picket.v1
             * @interface ISampleReply
             * @augments picket.v1.SampleReply.$Properties
             * @deprecated Use picket.v1.SampleReply.$Properties instead.
             */

            /**
             * Shape of a SampleReply.
             * @typedef {picket.v1.SampleReply.$Properties} picket.v1.SampleReply.$Shape
             */

            /**
             * Constructs a new SampleReply.
             * @memberof picket.v1
             * @classdesc Represents a SampleReply.
             * @constructor
             * @param {picket.v1.SampleReply.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const SampleReply = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * SampleReply receiver.
             * @member {string} receiver
             * @memberof picket.v1.SampleReply
             * @instance
             */
            SampleReply.prototype.receiver = "";

            /**
             * SampleReply error.
             * @member {string} error
             * @memberof picket.v1.SampleReply
             * @instance
             */
            SampleReply.prototype.error = "";

            /**
             * Encodes the specified SampleReply message. Does not implicitly {@link picket.v1.SampleReply.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.SampleReply
             * @static
             * @param {picket.v1.SampleReply.$Properties} message SampleReply message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            SampleReply.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.receiver != null && $Object.hasOwnProperty.call(message, "receiver") && message.receiver !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.receiver);
                if (message.error != null && $Object.hasOwnProperty.call(message, "error") && message.error !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.error);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a SampleReply message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.SampleReply
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.SampleReply & picket.v1.SampleReply.$Shape} SampleReply
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            SampleReply.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.SampleReply();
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
                                message.receiver = value;
                            else
                                delete message.receiver;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.error = value;
                            else
                                delete message.error;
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

            return SampleReply;
        })();

        return v1;
    })();

    return picket;
})();

export {
  $root as default
};
